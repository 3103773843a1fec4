import path from 'node:path'
import { toOutcome } from '../../../../shared/errors'
import { expandTilde } from '../../../../shared/format/path'
import type { HandoffId, SessionId } from '../../../../shared/models/basics'
import type { DateSource } from '../../../../shared/models/handoff'
import { keepVersion, keptVersion, type Version } from '../../archive/versions'
import type { Context } from '../../context'
import { type HandoffBody, handoffBody, handoffById, saveHandoff } from '../../db/handoffs'
import { headlineOf } from '../../dialects/headline'
import { isExcludedProject, isForgotten } from '../../projects/exclusions'
import { locate } from '../../projects/locate'
import { causeOf } from '../../system/files'
import { guardAgainstCrash } from '../crash-guard'
import {
  datesOfVersion,
  handoffBytes,
  looksLikeHandoff,
  type ParsedHandoff,
  parseHandoff,
} from './read-file'
import { contentHashOf, versionIdOf } from './version-id'

export type NewVersion = Omit<Version, 'id'>

export interface AddOptions {
  /** Take it even if it does not look like a handoff. */
  isChosen?: boolean | undefined
  /** `seenMs` is the time of a commit. */
  isCommitted?: boolean
  /** The file that was read, where that is not the version's own path. */
  readFrom?: string
}

/** `problem` is null where there is nothing to report, as for a template. */
export type Added = { id: HandoffId; problem: null } | { id: null; problem: string | null }

/** Keeps a version in the archive, then shows it in the mirror. */
export async function addVersion(
  context: Context,
  given: NewVersion,
  options: AddOptions = {},
): Promise<Added> {
  const { archive, settings } = context
  const parsed = await parseGuarded(context, options.readFrom ?? given.path, given.bytes)
  if (parsed.kind === 'refused') return { id: null, problem: parsed.reason }
  if (!options.isChosen && !looksLikeHandoff(parsed)) return { id: null, problem: null }

  const id = versionIdOf(given.path, given.bytes)
  const sessionId = given.sessionId ?? keptVersion(archive, id)?.sessionId ?? null
  const version = { ...given, ...statedLocation(context, given, parsed), id, sessionId }
  if (isUnwanted(context, version)) return { id: null, problem: null }
  if (settings.keepCopies || version.origin === 'import') {
    await archive.write(() => isUnwanted(context, version) || keepVersion(archive, version))
  }
  await show(context, version, parsed, options.isCommitted ? 'commit' : 'modified')
  return { id, problem: null }
}

/** Whatever goes wrong with one handoff costs only that one. */
function parseGuarded(context: Context, file: string, bytes: Buffer): Promise<ParsedHandoff> {
  return guardAgainstCrash(context, file, () => parseHandoff(file, bytes)).catch(
    (error: unknown) => ({
      kind: 'refused',
      reason: `Cannot be read: ${causeOf(error)}.`,
    }),
  )
}

const isUnwanted = (context: Context, { project, origin, sessionId }: Version): boolean =>
  isExcludedProject(context, project) ||
  (origin === 'transcript' && isForgotten(context, sessionId, null))

/** A file that lies in no project can name its own. */
export function statedLocation(
  context: Context,
  given: Pick<Version, 'project'>,
  { content }: HandoffBody,
): Partial<Version> {
  const stated = content.statedProject && expandTilde(content.statedProject, context.places.home)
  return given.project === null && stated && path.isAbsolute(stated) ? locate(context, stated) : {}
}

async function show(
  context: Context,
  version: Version,
  body: HandoffBody,
  seenFrom: DateSource,
): Promise<void> {
  const row = rowOf(version, body, seenFrom)
  await context.mirror.write(
    () => isUnwanted(context, version) || saveHandoff(context.mirror, row, body),
  )
}

export function rowOf(
  version: Version,
  body: HandoffBody,
  seenFrom: DateSource,
): Parameters<typeof saveHandoff>[1] {
  const { bytes, ...place } = version
  const { dialect, title, branch, nextSteps } = body.content
  return {
    ...place,
    ...datesOfVersion(body.content, version.seenMs, seenFrom),
    dialect,
    title,
    headline: headlineOf(body.content),
    branch,
    id: version.id as HandoffId,
    sessionId: version.sessionId as SessionId | null,
    contentHash: contentHashOf(bytes),
    nextStep: nextSteps[0]?.text ?? null,
    state: 'earlier',
  }
}

/** Keeps a version that only the mirror has: from its file, else as the mirror has it, with secrets hidden. */
export async function keepShownVersion(context: Context, id: string): Promise<void> {
  const { archive, mirror } = context
  const row = handoffById(mirror, id)
  if (!row) return
  const onDisk = await toOutcome(() => Promise.resolve(handoffBytes(row.path)))
  const isOnDisk = onDisk.ok && versionIdOf(row.path, onDisk.value) === id
  const bytes = isOnDisk ? onDisk.value : Buffer.from(handoffBody(mirror, row.id).text)
  const version = { ...row, bytes }
  const isWanted = (): boolean =>
    !isUnwanted(context, version) && !isForgotten(context, row.sessionId, null)
  await archive.write(
    () => !isWanted() || keptVersion(archive, id) || keepVersion(archive, version),
  )
}

/** Shows a version that only the archive has. False if it cannot be read. */
export async function showKeptVersion(context: Context, id: string): Promise<boolean> {
  const version = keptVersion(context.archive, id)
  const parsed = version && (await parseGuarded(context, version.path, version.bytes))
  if (!version || parsed?.kind !== 'read') return false
  await show(context, version, parsed, version.origin === 'git' ? 'commit' : 'modified')
  return true
}
