// Works out whose handoff it is, where it goes and what it says to begin with.
import type { ParsedInput } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import type { SessionId } from '../../../shared/models/basics'
import { HandoffDraft, WritableDialect, type WriteTarget } from '../../../shared/models/writing'
import type { Context } from '../context'
import { findHandoff, handoffBody, type HandoffRow, listHandoffs } from '../db/handoffs'
import { conversationProse } from '../db/messages'
import { findSession, sessionById, type SessionRow, sessionsStartingWith } from '../db/sessions'
import { currentHandoff, currentVersion } from '../handoffs/current'
import { absolutePath } from '../projects/given-paths'
import type { Examination } from '../recover/examine'
import { examineSession, workspaceAt } from '../recover/examine-session'
import { savedChoices } from '../resume/choices'
import { latestSession } from '../sessions/choose'
import { relativeInside } from '../system/files'
import { withStored } from './bundle/build'
import { storedSessionOf } from './bundle/origin'
import { withoutFalseClaims } from './check'
import { draftFromHandoff, withinLimits } from './draft'
import { type Place, placeAt } from './job'
import { pendingNotes, turnLogOf } from './notes/lost-session'
import { prefillWithLog } from './notes/prefill'
import { prefill } from './prefill'

type DraftRequest = ParsedInput<'writing.draft'>

export async function examineIfKnown(
  context: Context,
  id: string | null,
): Promise<Examination | null> {
  const row = id === null ? undefined : sessionById(context.mirror, id)
  return row ? examineSession(context, row) : null
}

export async function chooseWriteTarget(
  context: Context,
  request: DraftRequest,
): Promise<WriteTarget> {
  const { mirror } = context
  const { purpose } = request
  const handoff = request.handoff && findHandoff(mirror, request.handoff)
  // A lost session may be known from its turn log or the session registry alone.
  const mayBeUnknown = purpose === 'recovery' && request.folder !== undefined
  const named =
    request.session && !(mayBeUnknown && sessionsStartingWith(mirror, request.session).length === 0)
      ? findSession(mirror, request.session)
      : undefined
  const place = placeAt(context, await folderToWriteIn(context, request, named, handoff))
  const pending = purpose === 'recovery' ? pendingNotes(context, place.worktree, null) : null
  const dialect = request.dialect ?? (pending ? 'notes' : await dialectInUse(context, place))
  const target = { folder: place.folder, dialect, purpose, session: null, handoff: null }
  if (handoff) return { ...target, handoff: handoff.id }
  if (named) return { ...target, session: named.sessionId as SessionId }
  if (request.session)
    return { ...target, session: lostSession(place, request.session, pending?.candidates ?? []) }
  if (request.session === null) return target
  if (pending) return { ...target, session: onlyCandidate(pending.candidates) }

  const session = latestSession(context, place.worktree)?.sessionId as SessionId | undefined
  if (session || dialect !== 'bundle') return { ...target, session: session ?? null }
  return { ...target, handoff: (await currentVersion(context, place.folder))?.id ?? null }
}

async function folderToWriteIn(
  context: Context,
  { folder }: DraftRequest,
  session?: SessionRow,
  handoff?: HandoffRow,
): Promise<string> {
  if (folder !== undefined) return absolutePath(context, folder)
  const workspace = session && (await examineSession(context, session)).workspace
  if (workspace?.exists === false) {
    const message = `The session's folder ${workspace.folder} is gone. Name the folder that should get the handoff.`
    throw new BatonError('not-found', message, { path: workspace.folder })
  }
  // Outside git, a digest is tied to the exact folder in which its session started.
  const startedIn =
    session?.cwd && workspace && relativeInside(workspace.folder, session.cwd) !== null
      ? session.cwd
      : null
  const found = startedIn ?? workspace?.folder ?? handoff?.worktree
  if (found) return found
  throw new BatonError('bad-input', 'Name the folder that should get the handoff.')
}

function lostSession({ worktree }: Place, given: SessionId, candidates: string[]): SessionId {
  const id = candidates.find((candidate) => candidate.startsWith(given)) ?? given
  if (candidates.includes(id) || turnLogOf(worktree, id).path !== null) return id as SessionId
  throw new BatonError('not-found', `No session has an id that starts with ${given}.`)
}

function onlyCandidate(candidates: string[]): SessionId | null {
  if (candidates.length < 2) return (candidates[0] as SessionId | undefined) ?? null
  throw new BatonError(
    'ambiguous',
    `It is not clear which session was lost. Name one of: ${candidates.join(', ')}.`,
  )
}

/** That of the current handoff if Baton can write it, else of the project's newest that it can. */
async function dialectInUse(
  context: Context,
  { project, folder }: Place,
): Promise<WritableDialect> {
  const others = listHandoffs(context.mirror, project, false).filter(
    ({ state, origin }) => state === 'current' && origin !== 'import',
  )
  const writable = [await currentHandoff(context, folder), ...others].flatMap(
    (handoff) => WritableDialect.safeParse(handoff?.dialect).data ?? [],
  )
  return writable[0] ?? 'digest'
}

export async function draftOfHandoff(context: Context, row: HandoffRow): Promise<HandoffDraft> {
  const draft = draftFromHandoff(handoffBody(context.mirror, row.id).content)
  const stored = await storedSessionOf(context, row)
  return stored ? withStored(draft, stored) : draft
}

export const draftOfSession = (context: Context, examination: Examination): HandoffDraft =>
  prefill(
    examination,
    examination.session.ending,
    savedChoices(context, { ...examination.session, sessionId: examination.session.id }),
  )

export async function prefilledDraft(context: Context, target: WriteTarget): Promise<HandoffDraft> {
  if (target.handoff !== null)
    return withinLimits(await draftOfHandoff(context, findHandoff(context.mirror, target.handoff)))
  const place = placeAt(context, target.folder)
  const draft = await draftOfRecords(context, target, place)
  return withinLimits(await withoutFalseClaims(context, place, draft))
}

/** From the transcript, and in a recovery from the notes dialect's turn log too. */
async function draftOfRecords(
  context: Context,
  target: WriteTarget,
  { worktree, project }: Place,
): Promise<HandoffDraft> {
  const { mirror } = context
  const examination = await examineIfKnown(context, target.session)
  const turns = target.purpose === 'recovery' ? turnLogOf(worktree, target.session).turns : []
  if (turns.length === 0)
    return examination ? draftOfSession(context, examination) : HandoffDraft.parse({})
  const row = examination && sessionById(mirror, examination.session.id)
  return prefillWithLog({
    turns,
    examination,
    prompts: row
      ? conversationProse(mirror, row.id).flatMap(({ kind, text }) =>
          kind === 'prompt' ? (text ?? []) : [],
        )
      : [],
    workspace: await workspaceAt(context, worktree),
    choices: savedChoices(context, { sessionId: target.session ?? '', project }),
  })
}
