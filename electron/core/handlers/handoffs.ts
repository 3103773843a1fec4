import { findHandoff, listHandoffs, toSummary } from '../db/handoffs'
import { addHandoffFile, importHandoff } from '../handoffs/add'
import { currentVersion } from '../handoffs/current'
import { openReference } from '../handoffs/open-reference'
import {
  compareVersions,
  describeHandoff,
  exportVersion,
  historyOfFile,
} from '../handoffs/versions'
import { readHandoffFile } from '../ingest/handoffs/read-file'
import { absolutePath, projectAt } from '../projects/given-paths'
import type { SomeHandlers } from './handler'

export const handlers = {
  'handoffs.list': (context, { project, versions }) =>
    listHandoffs(context.mirror, projectAt(context, project), versions).map(toSummary),
  async 'handoffs.current'(context, { folder }) {
    const version = await currentVersion(context, absolutePath(context, folder))
    return version && toSummary(version)
  },
  'handoffs.get': describeHandoff,
  'handoffs.readFile': async (context, { path }) =>
    (await readHandoffFile(absolutePath(context, path))).content,
  'handoffs.versions': (context, { id }) =>
    historyOfFile(context, findHandoff(context.mirror, id).path).map(toSummary),
  'handoffs.compare': compareVersions,
  'handoffs.add': (context, { path }) => addHandoffFile(context, absolutePath(context, path)),
  'handoffs.import': importHandoff,
  'handoffs.export': exportVersion,
  'handoffs.openInEditor': (context, { id, reference }) =>
    openReference(context, findHandoff(context.mirror, id), reference),
} satisfies SomeHandlers
