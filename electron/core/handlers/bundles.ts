import type { BundleSource } from '../../../shared/contract/bundles'
import { BatonError } from '../../../shared/errors'
import type { SessionId } from '../../../shared/models/basics'
import type { Checkpoint, GeneratedBundle } from '../../../shared/models/bundle'
import type { HandoffDraft } from '../../../shared/models/writing'
import { checkpoints } from '../archive/checkpoints'
import type { Context } from '../context'
import { factsOf } from '../db/files'
import { findHandoff, type HandoffRow, latestHandoffIn } from '../db/handoffs'
import { findSession, type SessionRow } from '../db/sessions'
import { isForgotten } from '../projects/exclusions'
import { locate } from '../projects/locate'
import type { SessionLog } from '../recover/log/steps'
import { buildBundle, type Origin } from '../write/bundle/build'
import { exportBundle } from '../write/bundle/export'
import { originOfHandoff, originOfSession } from '../write/bundle/origin'
import { fitted } from '../write/bundle/trim'
import { tidyDraft } from '../write/draft'
import { writablePlaceAt } from '../write/job'
import { hiderFor } from '../write/privacy'
import { draftOfHandoff, draftOfSession, latestSessionIn } from './drafts'
import { examineSession } from './examination'
import type { SomeHandlers } from './handler'
import { absolutePath } from './paths'

const KEPT_CHECKPOINTS = 5

interface Material {
  draft: HandoffDraft
  origin: Origin
  folder: string | null
  log: SessionLog | null
}

async function ofSession(context: Context, row: SessionRow): Promise<Material> {
  const examination = await examineSession(context, row)
  const { workspace, log } = examination
  const draft = draftOfSession(context, examination)
  return {
    draft,
    origin: originOfSession(context, examination),
    folder: workspace?.exists ? workspace.folder : null,
    log,
  }
}

async function ofHandoff(context: Context, row: HandoffRow): Promise<Material> {
  const draft = await draftOfHandoff(context, row)
  return { draft, origin: await originOfHandoff(context, row), folder: row.worktree, log: null }
}

function materialOf(context: Context, source: BundleSource): Promise<Material> {
  const { mirror } = context
  if ('session' in source) return ofSession(context, findSession(mirror, source.session))
  if ('handoff' in source) return ofHandoff(context, findHandoff(mirror, source.handoff))
  const location = locate(context, absolutePath(context, source.folder))
  const session = latestSessionIn(context, location)
  const handoff = latestHandoffIn(mirror, location.worktree)
  if (handoff && handoff.writtenMs > (session?.endedMs ?? 0)) return ofHandoff(context, handoff)
  if (session) return ofSession(context, session)
  throw new BatonError('not-found', `${location.worktree} has no session and no handoff.`, {
    path: location.worktree,
  })
}

async function generate(
  context: Context,
  { draft, origin, folder, log }: Material,
): Promise<GeneratedBundle> {
  const hide = hiderFor(folder === null ? [] : [folder], log)
  const [hidden, stored] = await hide([tidyDraft(draft, 'bundle'), origin.stored] as const)
  return fitted(buildBundle(hidden, { ...origin, stored }), context.settings.ceilingTokens)
}

export async function keepCheckpoint(
  context: Context,
  row: SessionRow,
  cause: Checkpoint['cause'],
): Promise<Checkpoint | null> {
  if (!context.settings.keepCopies) return null
  const { archive } = context
  const { contextTokens, compactionCount } = factsOf(row)
  const checkpoint = {
    ...(await generate(context, await ofSession(context, row))),
    sessionId: row.sessionId as SessionId,
    at: new Date(context.clock()).toISOString(),
    cause,
    contextTokens,
    compactionCount,
  }
  await archive.write(() => {
    if (isForgotten(context, row.sessionId, row.cwd)) return
    const kept = [checkpoint, ...(checkpoints.get(archive, row.sessionId) ?? [])]
    checkpoints.put(archive, row.sessionId, kept.slice(0, KEPT_CHECKPOINTS), row)
  })
  return checkpoint
}

export const handlers = {
  'bundles.generate': async (context, { source }) =>
    generate(context, await materialOf(context, source)),

  async 'bundles.analyze'(context, { source }) {
    const { draft, origin } = await materialOf(context, source)
    return buildBundle(draft, origin).analysis
  },

  async 'bundles.export'(context, { source, ...options }) {
    const material = await materialOf(context, source)
    if (material.folder === null)
      throw new BatonError('not-found', 'It belongs to no folder that could take the export.')
    const { bundle } = await generate(context, material)
    const path = await exportBundle(
      context,
      writablePlaceAt(context, material.folder),
      bundle,
      options,
    )
    const { filename, format, export_type } = options
    return { filename, format, export_type, status: 'exported', path }
  },

  'checkpoints.list': ({ archive, mirror }, { session }) =>
    checkpoints.get(archive, findSession(mirror, session).sessionId) ?? [],

  'checkpoints.keep': (context, { session, cause }) =>
    keepCheckpoint(context, findSession(context.mirror, session), cause),
} satisfies SomeHandlers
