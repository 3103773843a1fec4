// Works out whose handoff it is, where it goes and what it says to begin with.
import type { ParsedInput } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import type { SessionId } from '../../../shared/models/basics'
import { HandoffDraft, WritableDialect, type WriteTarget } from '../../../shared/models/writing'
import type { Context } from '../context'
import { factsOf } from '../db/files'
import {
  findHandoff,
  handoffBody,
  type HandoffRow,
  latestHandoffIn,
  listHandoffs,
} from '../db/handoffs'
import { conversationProse } from '../db/messages'
import {
  findSession,
  listSessions,
  sessionById,
  type SessionRow,
  sessionsStartingWith,
} from '../db/sessions'
import { checkedOutBranch } from '../projects/repository'
import type { Examination } from '../recover/examine'
import { relativeInside } from '../system/files'
import { withStored } from '../write/bundle/build'
import { storedSessionOf } from '../write/bundle/origin'
import { withoutFalseClaims } from '../write/check'
import { draftFromHandoff } from '../write/draft'
import { type Place, placeAt } from '../write/job'
import { pendingNotes } from '../write/notes/lost-session'
import { prefillWithLog } from '../write/notes/prefill'
import { turnLogOf } from '../write/notes/record'
import { prefill } from '../write/prefill'
import { examineSession, workspaceAt } from './examination'
import { absolutePath } from './paths'
import { choicesOf } from './recovery'

type Wish = ParsedInput<'writing.draft'>

const MOST_LISTED = 50

export async function examinationOf(
  context: Context,
  id: string | null,
): Promise<Examination | null> {
  const row = id === null ? undefined : sessionById(context.mirror, id)
  return row ? examineSession(context, row) : null
}

export async function targetOf(context: Context, wish: Wish): Promise<WriteTarget> {
  const { mirror } = context
  const { purpose } = wish
  const handoff = wish.handoff && findHandoff(mirror, wish.handoff)
  // A lost session may be known from its turn log or the session registry alone.
  const mayBeUnknown = purpose === 'recovery' && wish.folder !== undefined
  const named =
    wish.session && !(mayBeUnknown && sessionsStartingWith(mirror, wish.session).length === 0)
      ? findSession(mirror, wish.session)
      : undefined
  const place = placeAt(context, await folderOf(context, wish, named, handoff))
  const pending = purpose === 'recovery' ? pendingNotes(context, place.worktree, null) : null
  const dialect = wish.dialect ?? (pending ? 'notes' : dialectInUse(context, place))
  const target = { folder: place.folder, dialect, purpose, session: null, handoff: null }
  if (handoff) return { ...target, handoff: handoff.id }
  if (named) return { ...target, session: named.sessionId as SessionId }
  if (wish.session)
    return { ...target, session: lostSession(place, wish.session, pending?.candidates ?? []) }
  if (wish.session === null) return target
  if (pending) return { ...target, session: onlyCandidate(pending.candidates) }

  const session = latestSessionIn(context, place)?.sessionId as SessionId | undefined
  if (session || dialect !== 'bundle') return { ...target, session: session ?? null }
  return { ...target, handoff: latestHandoffIn(mirror, place.worktree)?.id ?? null }
}

async function folderOf(
  context: Context,
  { folder }: Wish,
  session?: SessionRow,
  handoff?: HandoffRow,
): Promise<string> {
  if (folder !== undefined) return absolutePath(context, folder)
  const workspace = session && (await examineSession(context, session)).workspace
  if (workspace?.exists === false) {
    const message = `The session's folder ${workspace.folder} is gone. Name the folder that should get the handoff.`
    throw new BatonError('not-found', message, { path: workspace.folder })
  }
  // A pin is for the very folder in which a session started.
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

/** That of the worktree's newest handoff which Baton can write, else of the project's. */
function dialectInUse({ mirror }: Context, { project, worktree }: Place): WritableDialect {
  const inUse = listHandoffs(mirror, project, false).filter(
    ({ state, dialect, origin }) =>
      state === 'current' && origin !== 'import' && WritableDialect.safeParse(dialect).success,
  )
  const newest = inUse.find((row) => row.worktree === worktree) ?? inUse[0]
  return WritableDialect.parse(newest?.dialect ?? 'digest')
}

/** Another branch's session is another thread of work, unless no session recorded this branch. */
export function latestSessionIn(
  { mirror }: Context,
  { worktree }: Pick<Place, 'worktree'>,
): SessionRow | undefined {
  const branch = checkedOutBranch(worktree)
  const sessions = listSessions(mirror, { worktree, limit: MOST_LISTED }).filter(
    (row) => factsOf(row).promptCount > 0,
  )
  return sessions.find((row) => factsOf(row).branches.at(-1) === branch) ?? sessions[0]
}

export async function draftOfHandoff(context: Context, row: HandoffRow): Promise<HandoffDraft> {
  const draft = draftFromHandoff(handoffBody(context.mirror, row.id).content)
  const stored = await storedSessionOf(context, row)
  return stored ? withStored(draft, stored) : draft
}

export const draftOfSession = (context: Context, examination: Examination): HandoffDraft =>
  prefill(examination, examination.session.ending, untickedOf(context, examination.session.id))

function untickedOf(context: Context, id: string | null): string[] {
  const row = id === null ? undefined : sessionById(context.mirror, id)
  return row ? choicesOf(context, row).unticked : []
}

export async function draftFor(context: Context, target: WriteTarget): Promise<HandoffDraft> {
  if (target.handoff !== null)
    return draftOfHandoff(context, findHandoff(context.mirror, target.handoff))
  const place = placeAt(context, target.folder)
  return withoutFalseClaims(context, place, await draftOfRecords(context, target, place))
}

/** From the transcript, and in a recovery from the notes dialect's turn log too. */
async function draftOfRecords(
  context: Context,
  target: WriteTarget,
  { worktree }: Place,
): Promise<HandoffDraft> {
  const { mirror } = context
  const examination = await examinationOf(context, target.session)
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
    unticked: untickedOf(context, target.session),
  })
}
