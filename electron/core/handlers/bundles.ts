import { checkpoints } from '../archive/record-kinds'
import { findSession } from '../db/sessions'
import {
  analyzeBundle,
  exportBundleOfSource,
  gatherMaterial,
  generateBundle,
  keepCheckpoint,
} from '../write/bundle/generate'
import type { SomeHandlers } from './handler'

export const handlers = {
  'bundles.generate': async (context, { source }) =>
    generateBundle(context, await gatherMaterial(context, source)),
  'bundles.analyze': analyzeBundle,
  'bundles.export': exportBundleOfSource,
  'checkpoints.list': ({ archive, mirror }, { session }) =>
    checkpoints.get(archive, findSession(mirror, session).sessionId) ?? [],
  'checkpoints.keep': (context, { session, cause }) =>
    keepCheckpoint(context, findSession(context.mirror, session), cause),
} satisfies SomeHandlers
