import { baseName } from '../../../../shared/format/path'
import type { Edit, OtherChange } from '../../../../shared/models/recovery'
import { isOutside } from '../../recover/edits/paths'
import type { Work } from '../../recover/examine'
import { discardsWork, programsOf } from '../../recover/log/shell'
import { stepsOfKind } from '../../recover/log/steps'
import { code, oneLine } from '../quote'
import { type Entry, entry, falling } from './entries'

const MOST_OTHER_CHANGES = 12
const UNAPPLIED: Edit['verdict'][] = ['failed', 'never-applied']

const lowerFirst = (text: string): string => text.charAt(0).toLowerCase() + text.slice(1)

/** One line for each file and what became of its edits. */
export function fileEntries(work: Work): Entry[] {
  const edits = tellingEdits(work)
  const wasDropped = droppedBySession(work)
  const sectionOf = (edit: Edit): string => {
    if (edit.verdict === 'unknown') return 'unchecked'
    if (edit.isOnDisk || edit.verdict === 'changed-since') return 'applied'
    return edit.verdict === 'reverted' && wasDropped(edit) ? 'deadEnds' : 'notApplied'
  }
  const groups = new Map<string, { section: string; last: Edit; edits: Edit[] }>()
  for (const edit of edits) {
    const section = sectionOf(edit)
    const key = `${section} ${edit.path}`
    const earlier = groups.get(key)?.edits ?? []
    groups.delete(key)
    groups.set(key, { section, last: edit, edits: [...earlier, edit] })
  }

  const ranks = new Map<string, number>()
  const isChecked = work.workspace?.exists === true
  const entries = [...groups.values()].reverse().map(({ section, last, edits }) => {
    const rank = ranks.get(section) ?? 0
    ranks.set(section, rank + 1)
    const details = [
      ...new Set(edits.map(({ detail }) => lowerFirst(detail.replace('On disk, ', '')))),
    ]
      .slice(-2)
      .join('; ')
    const text = oneLine(
      isChecked || section !== 'unchecked' ? `${last.path} (${details})` : last.path,
    )
    const place = { anchor: last.anchor, atMs: last.at === null ? null : Date.parse(last.at) }
    return entry(section, text, {
      priority: priorityOf(section, last, rank),
      briefTokens: 80,
      place,
      identity: last.path,
    })
  })
  return [...entries.reverse(), ...otherEntries(work.otherChanges)]
}

/** An error or a refusal is history once the session edited that file and went on to more. */
function tellingEdits({ edits, log }: Work): Edit[] {
  const lastSaidMs = stepsOfKind(log.steps, 'prompt').at(-1)?.atMs ?? 0
  const edited = new Set(
    edits.filter(({ verdict }) => !UNAPPLIED.includes(verdict)).map(({ path }) => path),
  )
  return edits.filter(({ path, verdict, isSuperseded, at }) => {
    const isHistory =
      UNAPPLIED.includes(verdict) && edited.has(path) && Date.parse(at ?? '') < lastSaidMs
    return !isSuperseded && !isHistory && !isScratch(path)
  })
}

function priorityOf(section: string, { verdict }: Edit, rank: number): number {
  if (section === 'notApplied') return falling(82, 3, 45, rank)
  if (section === 'deadEnds') return falling(60, 5, 20, rank)
  return verdict === 'uncommitted' ? falling(79, 2, 35, rank) : falling(68, 3, 12, rank)
}

/** The agent's own plans and notes, and temporary files, are no part of the work. */
function isScratch(path: string): boolean {
  return (
    isOutside(path) &&
    /[\\/]\.(claude|codex)[\\/](plans|projects)[\\/]|^(\/private)?\/tmp\/[^/]+$/.test(path)
  )
}

/** An edit that the session threw away itself is a dead end, and not work to redo. */
function droppedBySession({ log }: Work): (edit: Edit) => boolean {
  const undoing = stepsOfKind(
    [log, ...log.subagents].flatMap(({ steps }) => steps),
    'command',
  ).filter(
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

function otherEntries(changes: OtherChange[]): Entry[] {
  const explainedFirst = changes.toSorted((a, b) => Number(!a.command) - Number(!b.command))
  const entries = explainedFirst
    .slice(0, MOST_OTHER_CHANGES)
    .map(({ path, state, command }, rank) => {
      const cause = command === null ? '' : `, perhaps by ${code(command, 60)}`
      const priority = falling(command === null ? 55 : 70, 4, 8, rank)
      return entry('otherChanges', `${oneLine(path)} (${state}${cause})`, {
        priority,
        briefTokens: 80,
        identity: path,
      })
    })
  const more = changes.length - entries.length
  if (more === 0) return entries
  return [...entries, entry('otherChanges', `and ${more} more`, { priority: 7, identity: '' })]
}
