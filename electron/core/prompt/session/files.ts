import { formatCount } from '../../../../shared/format/amount'
import { baseName } from '../../../../shared/format/path'
import { groupBy } from '../../../../shared/group-by'
import type { Edit, OtherChange } from '../../../../shared/models/recovery'
import { uncommittedWork } from '../../projects/activity'
import { isOutside } from '../../recover/edits/paths'
import type { Work } from '../../recover/examine'
import { isAgentsOwnFile, isCommit } from '../../recover/findings/turns'
import { discardsWork, programsOf } from '../../recover/log/shell'
import { allCommands, stepsOfKind } from '../../recover/log/steps'
import { code, oneLine } from '../quote'
import { type Entry, entry, falling } from './entries'

const MOST_OTHER_CHANGES = 6
const MOST_LISTED = 25
const MOST_NAMED_AS_CLOSED = 4
const UNAPPLIED: Edit['verdict'][] = ['failed', 'never-applied']

const stateWords = ({ detail }: Edit): string =>
  detail.replace('On disk, ', '').replace(/^\p{Lu}/u, (first) => first.toLowerCase())

/** What has become of all of a session's edits to one file. */
export interface EditedFile {
  path: string
  last: Edit
  /** `closed` is committed work from before the latest request. `missing` has an edit that is not on disk. */
  state: 'open' | 'missing' | 'unchecked' | 'undone' | 'closed'
  detail: string
}

/** Newest first, each file once. */
export function editedFiles(work: Work): EditedFile[] {
  const { steps } = work.log
  const requestMs = stepsOfKind(steps, 'prompt').findLast(({ isMidTurn }) => !isMidTurn)?.atMs ?? 0
  const commitMs = Math.min(steps.findLast(isCommit)?.atMs ?? 0, requestMs)
  const isBefore = ({ at }: Edit, atMs: number): boolean => Date.parse(at ?? '') < atMs
  const uncommitted =
    work.workspace?.status && new Set(work.workspace.status.files.map(({ path }) => path))
  const wasDropped = droppedBySession(work)

  function netState(path: string, edits: Edit[]): Pick<EditedFile, 'state' | 'detail'> | null {
    const applied = edits.find(
      ({ isOnDisk, verdict }) => isOnDisk || verdict === 'changed-since' || verdict === 'committed',
    )
    // What went wrong before a commit is history, and so is an error once the session has moved on.
    const isNews = (edit: Edit): boolean =>
      UNAPPLIED.includes(edit.verdict)
        ? !isOutside(path) && !isBefore(edit, applied ? requestMs : commitMs)
        : edit.verdict === 'reverted' && !isBefore(edit, commitMs)
    const lost = edits.find(isNews)
    if (lost && !(lost.verdict === 'reverted' && wasDropped(lost))) {
      const detail = applied
        ? `${stateWords(applied)}; one edit is missing: ${stateWords(lost)}`
        : `not on disk: ${stateWords(lost)}`
      return {
        state: 'missing',
        detail: lost.verdict === 'never-applied' && !applied ? stateWords(lost) : detail,
      }
    }
    if (!applied) {
      const unknown = edits.find(({ verdict }) => verdict === 'unknown')
      if (unknown)
        return {
          state: 'unchecked',
          detail: work.workspace?.exists ? stateWords(unknown) : 'not checked',
        }
      return lost ? { state: 'undone', detail: stateWords(lost) } : null
    }
    // Git says nothing of a file outside the worktree, so only a recent one is worth a line.
    if (isOutside(path) && isBefore(applied, requestMs)) return null
    const isChanged = uncommitted?.has(path) ?? true
    const isOld = isBefore(applied, applied.verdict === 'committed' ? requestMs : commitMs)
    if (!isChanged && isOld && applied.verdict !== 'uncommitted') {
      // A file that git ignores is on disk, and was never committed.
      const isInGit = ['committed', 'changed-since'].includes(applied.verdict)
      return isInGit ? { state: 'closed', detail: stateWords(applied) } : null
    }
    const since =
      isChanged && applied.verdict === 'committed' && applied.isOnDisk
        ? '; it has other changes that are not'
        : ''
    return { state: 'open', detail: stateWords(applied) + since }
  }

  const telling = work.edits.filter(
    ({ path, isSuperseded }) => !isSuperseded && !(isOutside(path) && isAgentsOwnFile(path)),
  )
  return [...groupBy(telling.toReversed(), ({ path }) => path)].flatMap(([path, edits]) => {
    const [[last], net] = [edits, netState(path, edits)]
    return last && net ? { path, last, ...net } : []
  })
}

export const describeFile = ({ path, detail }: EditedFile): string =>
  `${shortPath(path)} (${oneLine(detail, 160)})`

/** The middle goes, so that a cut for room never takes the file's name or its verdict. */
function shortPath(path: string): string {
  const line = oneLine(path, 4000)
  return line.length <= 160 ? line : `${line.slice(0, 40)}…${line.slice(-110)}`
}

export function fileEntries(files: readonly EditedFile[]): Entry[] {
  const listed = files.filter(({ state }) => state !== 'closed')
  const closed = files.filter(({ state }) => state === 'closed')
  const entries = listed.slice(0, MOST_LISTED).map((file, rank) => {
    const { path, last, state } = file
    return entry(state === 'undone' ? 'deadEnds' : 'files', describeFile(file), {
      priority: state === 'missing' ? falling(90, 2, 50, rank) : falling(88, 3, 25, rank),
      briefTokens: 200,
      place: { anchor: last.anchor, atMs: last.at === null ? null : Date.parse(last.at) },
      identity: path,
      path,
    })
  })
  const named = closed.slice(0, MOST_NAMED_AS_CLOSED).map(({ path }) => shortPath(path))
  const more = closed.length > named.length ? ` and ${closed.length - named.length} more` : ''
  const lines: [text: string | false, identity: string, priority: number][] = [
    [
      listed.length > MOST_LISTED && `and ${formatCount(listed.length - MOST_LISTED, 'more file')}`,
      'more files',
      24,
    ],
    [
      closed.length > 0 && `Committed earlier (do not redo): ${named.join(', ')}${more}`,
      'committed',
      72,
    ],
  ]
  return [
    ...entries,
    ...lines.flatMap(([text, identity, priority]) =>
      text ? entry('files', text, { priority, briefTokens: 70, identity }) : [],
    ),
  ]
}

/** An edit that the session threw away itself is a dead end, and not work to redo. */
function droppedBySession({ log }: Work): (edit: Edit) => boolean {
  const undoing = allCommands(log).filter(
    ({ command, outcome }) =>
      outcome === 'succeeded' &&
      (discardsWork(command) ||
        (command.includes('rm ') && programsOf(command).some((one) => /^(git )?rm /.test(one)))),
  )
  return ({ path, at }) =>
    undoing.some(
      ({ command, atMs }) =>
        (atMs ?? Infinity) >= Date.parse(at ?? '0') &&
        (command.includes(baseName(path)) || /--hard|revert | \.(\s|$)/.test(command)),
    )
}

export function otherChangeEntries(
  all: readonly OtherChange[],
  edited: readonly EditedFile[],
): Entry[] {
  const listed = new Set(edited.map(({ path }) => path))
  const changes = uncommittedWork(all).filter(({ path }) => !listed.has(path))
  const explainedFirst = changes.toSorted((a, b) => Number(!a.command) - Number(!b.command))
  const entries = explainedFirst
    .slice(0, MOST_OTHER_CHANGES)
    .map(({ path, state, command }, rank) => {
      const cause = command === null ? '' : `, perhaps by ${code(command, 60)}`
      const priority = falling(command === null ? 58 : 75, 4, 8, rank)
      return entry('otherChanges', `${shortPath(path)} (${state}${cause})`, {
        priority,
        briefTokens: 80,
        identity: path,
        path,
      })
    })
  const more = changes.length - entries.length
  if (more === 0) return entries
  return [...entries, entry('otherChanges', `and ${more} more`, { priority: 7, identity: '' })]
}
