import { BatonError } from '../../../shared/errors'
import { FRESH_HANDOFF_MS } from '../../../shared/limits'
import type { Context } from '../context'
import { readHandoffFile } from '../ingest/handoffs/read-file'
import { redactDeep } from '../secrets/deep'
import { readConfig } from '../write/digest/config'
import { indexEntries, REPOSITORY_FILE } from '../write/digest/home'
import { briefingOf, makeActive, retentionLine } from '../write/digest/resume'
import { checkForSkillUpdate } from '../write/digest/update-check'
import { seeFile } from '../write/files'
import { placeAt } from '../write/job'
import { oldHandoffIn } from '../write/replacing'
import type { SomeHandlers } from './handler'
import { absolutePath } from './paths'
import { validationOf } from './validation'

const MOST_TO_PICK_FROM = 5

function newestEntries(context: Context, limit: number): Promise<ReturnType<typeof indexEntries>> {
  const entries = indexEntries(context).sort(
    (a, b) => Date.parse(b.at ?? '0') - Date.parse(a.at ?? '0'),
  )
  return redactDeep(entries.slice(0, limit))
}

export const handlers = {
  'digest.list': async (context, { limit }) => ({
    entries: await newestEntries(context, limit),
    warnings: readConfig(context).warnings,
  }),

  'digest.checkUpdate': checkForSkillUpdate,

  async 'digest.resumable'(context, { folder }) {
    const { git, worktree } = placeAt(context, absolutePath(context, folder))
    const own = git && oldHandoffIn(context, seeFile(worktree, REPOSITORY_FILE, 'inside'))
    if (!own) return { own: null, others: await newestEntries(context, MOST_TO_PICK_FROM) }
    const writtenAt = new Date(own.content.writtenAt ?? own.file.modifiedMs).toISOString()
    const isFresh = context.clock() - Date.parse(writtenAt) < FRESH_HANDOFF_MS
    return { own: { path: own.file.path, writtenAt, isFresh }, others: [] }
  },

  async 'digest.resume'(context, { session, ...given }) {
    const file = absolutePath(context, given.path)
    const { content } = await readHandoffFile(file)
    if (content.dialect !== 'digest') {
      throw new BatonError('refused', `${file} is in the ${content.dialect} dialect, not digest.`, {
        path: file,
      })
    }
    const config = readConfig(context)
    await makeActive(context, file, placeAt(context, absolutePath(context, given.folder)), session)
    const validation = await validationOf(context, { file })
    return {
      briefing: [...briefingOf(content, validation), retentionLine(context, config, file)],
      warnings: config.warnings,
    }
  },
} satisfies SomeHandlers
