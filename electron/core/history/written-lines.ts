// Finds a change's lines in what a session wrote. Text is compared, so ids and dates may have changed.
import { existsSync } from 'node:fs'
import path from 'node:path'
import type { FileDelta } from '../git/authorship'
import { isOutside, pathOfEdit } from '../recover/edits/paths'
import { purposeOf } from '../recover/log/shell'
import { allCommands, type CommandStep, type EditStep, type SessionLog } from '../recover/log/steps'

/** A changed line that says enough to be told from others. */
export interface TellingLine {
  path: string
  isAdded: boolean
  bare: string
}

export type Writing = EditStep | CommandStep

const LEAST_CHARS = 6
/** A shorter text can stand inside another by chance. */
const LEAST_CHARS_AS_PART = 16

/** Leaves out what a formatter changes. */
export const withoutFormatting = (text: string): string => text.replace(/[\s"'`,;()\\]+/g, '')

/** Each once. A line that was only moved within its file is left out. */
export function tellingLines(files: readonly FileDelta[]): TellingLine[] {
  return files.flatMap(({ path, added, removed }) => {
    const [after, before] = [
      new Set([...added.values()].map(withoutFormatting)),
      new Set(removed.map(withoutFormatting)),
    ]
    return [...after, ...before]
      .filter((text) => after.has(text) !== before.has(text))
      .filter((text) => text.length >= LEAST_CHARS && /[\p{L}\d]/u.test(text))
      .map((text) => ({ path, isAdded: after.has(text), bare: text }))
  })
}

interface Text {
  lines: Set<string>
  whole: string
}

function toText(text: string): Text {
  const lines = text.split('\n').map(withoutFormatting)
  return { lines: new Set(lines), whole: lines.join('') }
}

const holds = (text: Text, { bare }: TellingLine): boolean =>
  text.lines.has(bare) || (bare.length >= LEAST_CHARS_AS_PART && text.whole.includes(bare))

/** Gives a test of whether an edit made a line's change. */
function editMatcher({ changes, replaced }: EditStep): (line: TellingLine) => boolean {
  const sides = changes.map(({ before, after, surroundings }) => {
    // An edit can begin and end in the middle of a line.
    const whole = (text: string): Text =>
      toText((surroundings?.lead ?? '') + text + (surroundings?.trail ?? ''))
    return { before: whole(before ?? replaced ?? ''), after: whole(after) }
  })
  return (line) =>
    sides.some(
      ({ before, after }) =>
        holds(after, line) === line.isAdded && holds(before, line) !== line.isAdded,
    )
}

/** `edited` may lie in another worktree: one outside `root`, or inside it and perhaps gone by now. */
function isSameFile(edited: string, file: string, root: string | null): boolean {
  if (!edited.replaceAll('\\', '/').endsWith(`/${file}`)) return edited === file
  if (root === null || isOutside(edited)) return true
  const folder = path.join(root, edited.slice(0, -file.length))
  return !existsSync(folder) || existsSync(path.join(folder, '.git'))
}

/** For each line that the session wrote or took away by `untilMs`, the step that first did. */
export function findWritings(
  log: SessionLog,
  root: string | null,
  lines: readonly TellingLine[],
  untilMs: number,
): Map<TellingLine, Writing> {
  const found = new Map<TellingLine, Writing>()
  const isInTime = ({ atMs }: Writing): boolean => (atMs ?? 0) <= untilMs
  const paths = [...new Set(lines.map((line) => line.path))]
  const note = (step: Writing, files: string[], matches: (line: TellingLine) => boolean): void => {
    for (const line of lines) {
      if (files.includes(line.path) && !found.has(line) && matches(line)) found.set(line, step)
    }
  }

  for (const edit of log.edits.filter(isInTime)) {
    if (edit.outcome !== 'succeeded') continue
    const edited = pathOfEdit(edit, root, null)
    const files = paths.filter((file) => isSameFile(edited, file, root))
    if (files.length > 0) note(edit, files, editMatcher(edit))
  }
  // A here-document or a script carries what it writes in the command itself.
  for (const step of allCommands(log).filter(isInTime)) {
    const { command, outcome } = step
    const files = paths.filter((file) => command.includes(path.posix.basename(file)))
    if (files.length === 0 || outcome === 'refused' || outcome === 'skipped') continue
    if (purposeOf(command) === 'look' && !command.includes('<<')) continue
    const text = toText(command)
    note(step, files, (line) => line.isAdded && holds(text, line))
  }
  return found
}
