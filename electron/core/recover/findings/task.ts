// The work in hand is at the end of a session. This starts there, and goes back only until the
// latest request makes sense.
import path from 'node:path'
import { type Step, stepsOfKind } from '../log/steps'
import { excerpt, type Finding, type FindingKind, found } from './finding'
import { listItem, pickedLabels } from './list-items'
import { isQuestion, proseLines } from '../../transcripts/own-words'
import { shortMessage, shortReply, startAndEnd } from './quoting'
import { bringsDocument, saysSomething, standsAlone, type Turn } from './turns'

/** A shorter message leans on the reply before it. */
const LEANS_UNDER = 100
const REPLIES_SEARCHED = 4
const MOST_ADDED = 6

type ReplyStep = Extract<Step, { kind: 'reply' }>

export interface Task {
  /** The request, then what it needs to be understood. */
  findings: Finding[]
  /** The turn at which those begin. What lies before it is history. */
  firstTurn: number
}

export function findTask(
  turns: readonly Turn[],
  rules: readonly Finding[],
  hasOpenTasks: boolean,
): Task {
  const latest = turns.at(-1)
  if (!latest) return { findings: [], firstTurn: 0 }
  const last = turns.length - 1
  const before = closingReply(turns[last - 1])
  const wasAsked = before !== undefined && proseLines(before.text).slice(-2).some(isQuestion)
  const leansUnder = wasAsked && latest.pasted.length === 0 ? 2 * LEANS_UNDER : LEANS_UNDER
  const leans = latest.size < leansUnder && !bringsDocument(latest)
  const picked = leans ? pickedItems(turns, 'answers') : null
  const goesOn = leans && !picked && !saysSomething(latest) && !wasAsked
  const pickedBefore = goesOn ? pickStillInHand(turns.slice(0, -1)) : null
  const follows = leans
    ? followedTurn(turns, rules, hasOpenTasks && picked === null, picked !== null)
    : null
  const began = leans ? beginningOfWork(turns, follows ?? last) : null

  const isOnlyPaste = latest.pasted.length > 0 && !standsAlone(latest)
  // The report of a commit says nothing about a new request.
  const isAfterClosedWork = standsAlone(latest) && !wasAsked && turns[last - 1]?.endsCommitted
  const reply =
    picked ?? (leans && !isOnlyPaste && !isAfterClosedWork ? replyBefore(turns, wasAsked) : null)
  const earlier = (kind: FindingKind, at: number | null): Finding[] =>
    turns.flatMap((turn, one) => (one === at ? quoteTurn(kind, turn, 400) : []))
  const isClosed = follows !== null && !hasOpenTasks && isCommittedSince(turns, follows)
  return {
    firstTurn: began ?? follows ?? last,
    findings: [
      quoteTurn('request', latest, 1000),
      ...[pickedBefore, reply].filter((one) => one !== null),
      ...earlier(isClosed ? 'followsCommitted' : 'follows', follows),
      ...earlier('began', began),
      ...addedSince(turns.slice(isClosed ? last : (follows ?? last))),
    ],
  }
}

export function quoteTurn(kind: FindingKind, turn: Turn, maxChars: number): Finding {
  const { opening } = turn
  return excerpt(kind, opening, (text) => shortRequest(opening.kind, text, maxChars))
}

export const shortRequest = (kind: 'prompt' | 'plan', text: string, maxChars: number): string =>
  kind === 'plan'
    ? `Implement the plan: ${planTitle(text)}`
    : shortMessage(text, maxChars) || '[an image]'

const planTitle = (plan: string): string =>
  (proseLines(plan)[0] ?? '').replace(/^Plan:\s*|:$/g, '').slice(0, 200)

const closingReply = (turn: Turn | undefined): ReplyStep | undefined =>
  stepsOfKind(turn?.work ?? [], 'reply').at(-1)

const isCommittedSince = (turns: readonly Turn[], from: number): boolean =>
  turns.slice(from, -1).some(({ endsCommitted }) => endsCommitted)

/** The last request that says something, unless the latest is a new one that is merely short. */
function followedTurn(
  turns: readonly Turn[],
  rules: readonly Finding[],
  hasOpenTasks: boolean,
  hasPicked: boolean,
): number | null {
  const earlier = turns.slice(0, -1)
  const longest = Math.max(0, ...earlier.slice(-50).map(({ size }) => size))
  const isOnlyRule = ({ opening, work }: Turn): boolean =>
    !work.some((step) => 'callId' in step) && rules.some(({ text }) => text === opening.text)
  const asks = (turn: Turn): boolean => saysSomething(turn) && !isOnlyRule(turn)
  const at = earlier.findLastIndex(
    earlier.some(asks) ? asks : ({ size }) => size === longest && size > 0,
  )
  const latest = turns.at(-1)
  if (at < 0 || !latest) return null
  // People commit in mid-task too, and a bare "go on" then still needs its request.
  const isNew = standsAlone(latest) || hasPicked
  if (isNew && !hasOpenTasks && isCommittedSince(turns, at)) return null
  if (!standsAlone(latest)) return at
  const [then, now] = [new Set(earlier.slice(at).flatMap(editedFolders)), editedFolders(latest)]
  return then.size > 0 && now.length > 0 && !now.some((folder) => then.has(folder)) ? null : at
}

const editedFolders = ({ editedPaths }: Turn): string[] =>
  editedPaths.map((file) => path.posix.dirname(file))

/** The request that began a run of follow-ups. Null if that is the one at `from`. */
function beginningOfWork(turns: readonly Turn[], from: number): number | null {
  const latest = turns.at(-1)
  if (!latest) return null
  // A failure that is pasted is about the same files, whether or not they were committed meanwhile.
  const isPaste = latest.pasted.length > 0
  if (!isPaste && isCommittedSince(turns, from)) return null
  const chapter = turns.slice(0, from).findLastIndex(({ endsCommitted }) => endsCommitted) + 1
  const began = latest.opening.text.startsWith('/')
    ? turns.findIndex((turn, at) => at >= chapter && standsAlone(turn))
    : // The edits may have begun at a bare "go ahead".
      turns
        .slice(0, firstToEditHere(turns, isPaste ? 0 : chapter, from) + 1)
        .findLastIndex(standsAlone)
  return began >= (isPaste ? 0 : chapter) && began < from ? began : null
}

/** Goes back from `from` for as long as turns edit the places that later ones do, and not past `limit`. */
function firstToEditHere(turns: readonly Turn[], limit: number, from: number): number {
  const places = new Set(turns.slice(from).flatMap(editedFolders))
  const isBare = !turns.slice(-1).some(standsAlone)
  let first = from
  for (const [at, turn] of [...turns.entries()].slice(limit, from).reverse()) {
    const own = editedFolders(turn)
    if (own.length === 0) continue
    const isSameWork =
      places.size === 0 ? isBare : own.filter((place) => places.has(place)).length * 2 >= own.length
    if (!isSameWork) break
    for (const place of own) places.add(place)
    first = at
  }
  return first
}

/** The list items that the request names by number or letter, in one of the last few replies. */
function pickedItems(turns: readonly Turn[], kind: FindingKind): Finding | null {
  const labels = pickedLabels(turns.at(-1)?.typed.join(' ') ?? '')
  for (const reply of labels.length > 0 ? repliesBefore(turns) : []) {
    const listed = labels.filter((label) => listItem(reply.text, label))
    const quoteItems = (text: string): string =>
      listed
        .map((label) => startAndEnd(listItem(text, label) ?? [], 600 / listed.length, 0))
        .join(' ')
    if (listed.length > 0) return excerpt(kind, reply, quoteItems)
  }
  return null
}

/** What "continue" goes on with, after a bare "do 2". */
function pickStillInHand(turns: readonly Turn[]): Finding | null {
  const turn = turns.at(-1)
  return turn && !saysSomething(turn) && !turn.endsCommitted ? pickedItems(turns, 'picked') : null
}

function replyBefore(turns: readonly Turn[], wasAsked: boolean): Finding | null {
  const [reply] = repliesBefore(turns)
  const isBare = !turns.slice(-1).some(standsAlone)
  const kind = wasAsked && isBare ? 'answers' : 'saidBefore'
  return reply ? excerpt(kind, reply, (text) => shortReply(text, isBare ? 900 : 400, 0.45)) : null
}

/** The latest first. */
const repliesBefore = (turns: readonly Turn[]): ReplyStep[] =>
  turns
    .slice(-REPLIES_SEARCHED - 1, -1)
    .flatMap((turn) => closingReply(turn) ?? [])
    .reverse()

/** What the user typed while the agent worked, and their latest answer to each of its questions. */
function addedSince(turns: readonly Turn[]): Finding[] {
  const added = new Map<string, Finding>()
  for (const step of turns.flatMap(({ work }) => work)) {
    if (step.kind === 'prompt')
      added.set(
        step.text,
        excerpt('added', step, (text) => shortMessage(text, 400)),
      )
    for (const [question, answer] of step.kind === 'ask' ? step.answers : [])
      added.set(question, found('added', step, answer, question))
  }
  return [...added.values()].slice(-MOST_ADDED)
}
