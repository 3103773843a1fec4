// The verdict on what a command wrote where its text cannot be looked for.
import type { Evidence } from './evidence'
import { judged, type Judgement } from './judgement'
import type { ShellEdit } from './shell-edits'

/** Some file systems keep times to two seconds. */
const SLACK_MS = 2000

/** `isReplaced`: the session later wrote the whole file anew, or deleted it. */
export function judgeByGitAndTimes(
  edit: ShellEdit,
  evidence: Evidence,
  isReplaced: boolean,
  otherBranch: string | null,
): Judgement {
  const judgement = weigh(edit, evidence, isReplaced, otherBranch)
  const place = evidence.renamedTo === null ? '' : `, now in ${evidence.renamedTo}`
  return { ...judgement, detail: `${judgement.detail}${place}, going by git and file times` }
}

function weigh(
  edit: ShellEdit,
  { disk, modifiedMs, isChanged, isInHead, nextCommits }: Evidence,
  isReplaced: boolean,
  otherBranch: string | null,
): Judgement {
  const isOnDisk = disk.state !== 'absent'
  // A move keeps the file's time.
  const savedMs = edit.by === 'mv' ? null : modifiedMs
  const isOlder = savedMs !== null && savedMs < (edit.atMs ?? 0) - SLACK_MS
  const isNewer = savedMs !== null && savedMs > (edit.untilMs ?? Infinity) + SLACK_MS
  const commit = nextCommits.get(edit)?.sha

  if (edit.outcome !== 'succeeded' && isOlder) return judged('never-applied', 'Never applied')
  if (isReplaced) return judged('reverted', 'Replaced by a later edit', { isSuperseded: true })
  if (edit.outcome !== 'succeeded' && isNewer) {
    return judged('unknown', 'The command may not have got this far')
  }
  if (commit !== undefined) {
    return isOnDisk
      ? judged('committed', `Committed in ${commit.slice(0, 7)}`, { isOnDisk })
      : judged('changed-since', 'The file was deleted')
  }
  if (isOnDisk && (isChanged || !isInHead)) {
    const state = isChanged ? 'On disk, uncommitted' : 'On disk, not tracked here'
    return judged('uncommitted', state + (isNewer ? ', saved again later' : ''), { isOnDisk })
  }
  if (otherBranch !== null) return judged('unknown', `Made on ${otherBranch}, not checked out`)
  if (!isOnDisk) return judged('changed-since', 'The file was deleted')
  return isNewer || edit.untilMs === null
    ? judged('reverted', 'The same as in HEAD')
    : judged('reverted', 'Left as in HEAD', { isSuperseded: true })
}
