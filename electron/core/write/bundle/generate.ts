import type { Output, ParsedInput } from '../../../../shared/contract'
import type { BundleSource } from '../../../../shared/contract/bundles'
import { BatonError } from '../../../../shared/errors'
import type { SessionId } from '../../../../shared/models/basics'
import type { Checkpoint, GeneratedBundle } from '../../../../shared/models/bundle'
import type { HandoffDraft } from '../../../../shared/models/writing'
import { checkpoints } from '../../archive/record-kinds'
import type { Context } from '../../context'
import { factsOf } from '../../db/files'
import { findHandoff, type HandoffRow } from '../../db/handoffs'
import { findSession, type KnownSession } from '../../db/sessions'
import { currentHandoff } from '../../handoffs/current'
import { isForgotten } from '../../projects/exclusions'
import { absolutePath } from '../../projects/given-paths'
import { locate } from '../../projects/locate'
import { examineSession } from '../../recover/examine-session'
import type { SessionLog } from '../../recover/log/steps'
import { cameAfter } from '../../resume/prompt'
import { latestSession } from '../../sessions/choose'
import { tidyDraft } from '../draft'
import { writablePlaceAt } from '../job'
import { draftOfHandoff, draftOfSession } from '../prefilled-drafts'
import { hiderFor } from '../privacy'
import { buildBundle, type Origin } from './build'
import { exportBundle } from './export'
import { originOfHandoff, originOfSession } from './origin'
import { fitted } from './trim'

interface Material {
  draft: HandoffDraft
  origin: Origin
  folder: string | null
  log: SessionLog | null
}

export async function sessionMaterial(context: Context, row: KnownSession): Promise<Material> {
  const examination = await examineSession(context, row)
  const { workspace, log } = examination
  return {
    draft: draftOfSession(context, examination),
    origin: originOfSession(context, examination),
    folder: workspace?.exists ? workspace.folder : null,
    log,
  }
}

async function handoffMaterial(context: Context, row: HandoffRow): Promise<Material> {
  const draft = await draftOfHandoff(context, row)
  return { draft, origin: await originOfHandoff(context, row), folder: row.worktree, log: null }
}

export async function gatherMaterial(context: Context, source: BundleSource): Promise<Material> {
  const { mirror } = context
  if ('session' in source) return sessionMaterial(context, findSession(mirror, source.session))
  if ('handoff' in source) return handoffMaterial(context, findHandoff(mirror, source.handoff))
  const location = locate(context, absolutePath(context, source.folder))
  const session = latestSession(context, location.worktree)
  const handoff = await currentHandoff(context, location.worktree)
  if (
    handoff?.version &&
    !(session && (await cameAfter(context, session, handoff, location.worktree)))
  )
    return handoffMaterial(context, handoff.version)
  if (session) return sessionMaterial(context, session)
  throw new BatonError('not-found', `${location.worktree} has no session and no handoff.`, {
    path: location.worktree,
  })
}

export async function generateBundle(
  context: Context,
  { draft, origin, folder, log }: Material,
): Promise<GeneratedBundle> {
  const hide = await hiderFor(context, folder, log)
  const [hidden, stored] = await hide([tidyDraft(draft, 'bundle'), origin.stored] as const)
  return fitted(buildBundle(hidden, { ...origin, stored }), context.settings.ceilingTokens)
}

export async function analyzeBundle(
  context: Context,
  { source }: ParsedInput<'bundles.analyze'>,
): Promise<Output<'bundles.analyze'>> {
  const { draft, origin } = await gatherMaterial(context, source)
  return buildBundle(draft, origin).analysis
}

export async function exportBundleOfSource(
  context: Context,
  { source, ...options }: ParsedInput<'bundles.export'>,
): Promise<Output<'bundles.export'>> {
  const material = await gatherMaterial(context, source)
  if (material.folder === null)
    throw new BatonError('not-found', 'It belongs to no folder that could take the export.')
  const { bundle } = await generateBundle(context, material)
  const path = await exportBundle(
    context,
    writablePlaceAt(context, material.folder),
    bundle,
    options,
  )
  const { filename, format, export_type } = options
  return { filename, format, export_type, status: 'exported', path }
}

const KEPT_CHECKPOINTS = 5

export async function keepCheckpoint(
  context: Context,
  row: KnownSession,
  cause: Checkpoint['cause'],
): Promise<Checkpoint | null> {
  if (!context.settings.keepCopies) return null
  const { archive } = context
  const { contextTokens, compactionCount } = factsOf(row)
  const checkpoint = {
    ...(await generateBundle(context, await sessionMaterial(context, row))),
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
