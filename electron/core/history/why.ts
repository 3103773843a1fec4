import type { ParsedInput } from '../../../shared/contract'
import { formatCount } from '../../../shared/format/amount'
import { groupBy } from '../../../shared/group-by'
import type { Origin, Why } from '../../../shared/models/history'
import { isoOrNull } from '../../../shared/time'
import type { Context } from '../context'
import { COMMIT_TIME_SLACK_MS } from '../db/commit-calls'
import { sessionById } from '../db/sessions'
import { sessionsNear } from '../db/sessions-near'
import { splitTurns, standsAlone } from '../recover/findings/turns'
import { withoutIndexedSecrets } from '../recover/hide-secrets'
import { loadSessionLog } from '../recover/session-log'
import { isPrivateFile } from '../secrets/private-files'
import { recordedFolder } from '../sessions/folder'
import { toSession } from '../sessions/view'
import { type Change, findChange } from './change'
import { type Candidate, chooseForChange, chooseForLine } from './choose'
import { findCommitCall } from './committer'
import { isTakenBack, toRequest, turnIndexAt } from './requests'
import {
  findWritings,
  withoutFormatting,
  type TellingLine,
  tellingLines,
  type Writing,
} from './written-lines'

/** With this share in one session, no other is read. */
const ENOUGH_SHARE = 0.8

export async function explainChange(
  context: Context,
  { target }: ParsedInput<'history.why'>,
): Promise<Why> {
  const change = await findChange(context, target)
  const { project, commit, path, line, lineText } = change
  const lines = tellingLines(change.files)
  const choose = line === null ? chooseForChange : chooseForLine
  const chosen = choose(await readCandidates(context, change, lines), lines)
  return {
    project,
    path,
    line,
    lineText: isPrivateFile(path ?? '') ? null : lineText,
    commit,
    origins: await Promise.all(chosen.map((one) => toOrigin(context, one, change, lines.length))),
  }
}

async function readCandidates(
  context: Context,
  { project, commit, committedMs, files }: Change,
  lines: readonly TellingLine[],
): Promise<Candidate[]> {
  const { mirror } = context
  const untilMs = committedMs + COMMIT_TIME_SLACK_MS
  const paths = files.map(({ path }) => path)
  const atMs = commit ? Date.parse(commit.at) : committedMs
  const near = sessionsNear(mirror, project, paths, { atMs, untilMs })
  const call = commit && findCommitCall(context, commit, near)
  const committer = call && sessionById(mirror, call.sessionId)
  const candidates: Candidate[] = []
  for (const row of [committer ?? [], near.filter(({ id }) => id !== committer?.id)].flat()) {
    const log = await loadSessionLog(context, row)
    const writings = findWritings(log, recordedFolder(row), lines, untilMs)
    const commitCall = row === committer ? (call ?? null) : null
    if (writings.size > 0 || commitCall) candidates.push({ row, log, writings, commitCall })
    if (writings.size >= lines.length * ENOUGH_SHARE) break
  }
  return candidates
}

async function toOrigin(
  context: Context,
  { row, log, writings, commitCall }: Candidate,
  change: Change,
  lineCount: number,
): Promise<Origin> {
  const turns = splitTurns(log.steps)
  const steps = [...writings.values()]
  const place = mostTelling(steps, (step) => turnIndexAt(log, turns, step)) ?? commitCall
  if (!place) throw new Error('An origin has neither an edit nor a commit.')
  const index = turnIndexAt(log, turns, place)
  const followed = turns.slice(0, index + 1).findLastIndex(standsAlone)
  const hide = await withoutIndexedSecrets(
    context,
    row,
    [index, followed].map((at) => turns[at]?.opening.text ?? null),
  )
  const requestAt = (at: number): Origin['request'] =>
    turns[at] ? toRequest(turns[at], at, hide) : null
  return {
    session: await toSession(context, row),
    request: requestAt(index),
    follows: followed < index ? requestAt(followed) : null,
    anchor: place.anchor,
    at: isoOrNull(place.atMs),
    matchedLines: writings.size,
    ranCommit: commitCall !== null,
    evidence: [
      describeWritings(writings, change, lineCount),
      ...(commitCall ? ['It made the commit.'] : []),
      ...(isTakenBack(log, place) ? ['The user later took that request back.'] : []),
    ],
  }
}

/** The first step of the turn that wrote the most lines. `steps` has one for each line. */
function mostTelling(steps: Writing[], turnIndex: (step: Writing) => number): Writing | undefined {
  const indexes = new Map([...new Set(steps)].map((step) => [step, turnIndex(step)]))
  const byTurn = groupBy(steps, (step) => indexes.get(step))
  return [...byTurn.values()].sort((a, b) => b.length - a.length)[0]?.[0]
}

function describeWritings(
  writings: Candidate['writings'],
  { line, lineText }: Change,
  lineCount: number,
): string {
  const [first] = writings.keys()
  if (!first)
    return `None of its edits holds ${line === null ? 'the change' : 'this line'}, so someone else may have written it.`
  if (line !== null) {
    return first.bare === withoutFormatting(lineText ?? '')
      ? 'It wrote this line.'
      : 'It wrote the lines next to this one.'
  }
  const fileCount = new Set([...writings.keys()].map(({ path }) => path)).size
  const where = fileCount === 1 ? first.path : formatCount(fileCount, 'file')
  return `Its edits hold ${writings.size} of the ${formatCount(lineCount, 'changed line')} that were compared, in ${where}.`
}
