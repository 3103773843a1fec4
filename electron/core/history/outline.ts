import type { OutlineEntry } from '../../../shared/models/history'
import type { Context } from '../context'
import { commitsWrittenBetween } from '../db/commit-calls'
import type { SessionRow } from '../db/sessions'
import { mayCommit } from '../db/work-marks'
import { isOutside, pathOfEdit } from '../recover/edits/paths'
import { findShellEdits } from '../recover/edits/shell-edits'
import { findFailure } from '../recover/findings/commands'
import { shortReply } from '../recover/findings/quoting'
import { shortRequest } from '../recover/findings/task'
import { isAgentsOwnFile, isAnswered, splitTurns, type Turn } from '../recover/findings/turns'
import { withoutIndexedSecrets } from '../recover/hide-secrets'
import {
  allCommands,
  type EditStep,
  type Place,
  type SessionLog,
  stepsOfKind,
} from '../recover/log/steps'
import { loadSessionLog } from '../recover/session-log'
import { recordedFolder } from '../sessions/folder'
import { findCommitCall } from './committer'
import { isTakenBack, MAX_REQUEST_CHARS, toRequest, turnIndexAt } from './requests'

const MAX_ANSWER_CHARS = 200

/** It asks nothing of git, so it works where the folder is gone. */
export async function outlineRequests(context: Context, row: SessionRow): Promise<OutlineEntry[]> {
  const log = await loadSessionLog(context, row)
  const turns = splitTurns(log.steps)
  const answers = turns.map(({ work }) =>
    isAnswered(work) ? (stepsOfKind(work, 'reply').at(-1)?.text ?? null) : null,
  )
  const hide = await withoutIndexedSecrets(context, row, [
    ...turns.map(({ opening }) => opening.text),
    ...stepsOfKind(log.steps, 'prompt').map(({ text }) => text),
    ...answers,
  ])
  const entries = turns.map((turn, index): OutlineEntry => {
    const answer = answers[index]
    return {
      ...toRequest(turn, index, hide),
      additions: stepsOfKind(turn.work, 'prompt').map(({ anchor, text }) => ({
        anchor,
        text: shortRequest('prompt', hide(text), MAX_REQUEST_CHARS),
      })),
      files: [],
      commits: [],
      pullRequests: [],
      failure: unsettledFailure(turn),
      answer: answer ? shortReply(hide(answer), MAX_ANSWER_CHARS, 0) : null,
    }
  })
  const entryAt = (place: Place): OutlineEntry | undefined =>
    isTakenBack(log, place) ? undefined : entries[Math.max(0, turnIndexAt(log, turns, place))]

  const root = recordedFolder(row)
  for (const edit of await madeEdits(log, root)) {
    const [files, file] = [entryAt(edit)?.files, pathOfEdit(edit, root, null)]
    const isWork = !(isOutside(file) && isAgentsOwnFile(file))
    if (isWork && !files?.includes(file)) files?.push(file)
  }
  for (const { place, commit } of madeCommits(context, row, log))
    entryAt(place)?.commits.push(commit)
  for (const { pullRequest, ...place } of log.pullRequests ?? []) {
    entryAt(place)?.pullRequests.push(pullRequest)
  }
  return entries
}

function unsettledFailure(turn: Turn): OutlineEntry['failure'] {
  const [failure] = findFailure({ steps: turn.work, subagents: [], edits: [] }, [turn], 0)
  return failure
    ? { anchor: failure.anchor, command: failure.text, error: failure.aside ?? '' }
    : null
}

/** Of what commands wrote, only known text counts: the rest is mostly logs and backups. */
async function madeEdits(log: SessionLog, root: string | null): Promise<EditStep[]> {
  const byShell = root === null ? [] : await findShellEdits(log, root, null)
  return [...log.edits, ...byShell.filter(({ changes }) => changes.length > 0)].filter(
    ({ outcome }) => outcome === 'succeeded',
  )
}

interface MadeCommit {
  place: Place
  commit: OutlineEntry['commits'][number]
}

/** Those in the repository that a command is known to have made, and those that a command printed. */
function madeCommits(
  context: Context,
  { project, sessionId }: SessionRow,
  log: SessionLog,
): MadeCommit[] {
  const made: MadeCommit[] = []
  for (const place of allCommands(log).filter(({ command }) => mayCommit(command))) {
    const { atMs, answeredMs, printedCommits = [] } = place
    const meanwhile =
      atMs && answeredMs ? commitsWrittenBetween(context.mirror, project, atMs, answeredMs) : []
    const kept = meanwhile.filter((commit) => {
      const call = findCommitCall(context, commit)
      // A fork has a copy of the call, under another session's id.
      return call?.sessionId === sessionId || call?.atMs === atMs
    })
    const found = [
      ...kept.map((commit) => ({ sha: commit.sha, subject: commit.subject, inRepository: commit })),
      ...printedCommits.map((printed) => ({ ...printed, inRepository: null })),
    ]
    for (const commit of found) {
      // An amend or a rebase gives the same commit another id.
      const isKnown = made.some(
        (known) =>
          known.commit.sha.startsWith(commit.sha) ||
          (known.commit.subject === commit.subject &&
            (known.place === place || place.command.includes('--amend'))),
      )
      if (!isKnown) made.push({ place, commit })
    }
  }
  return made
}
