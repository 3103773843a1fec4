import { hasPlaceholderNotes } from '../../dialects/notes/traits'
import { rulesOf } from '../../dialects/notes/write'
import { OWNER_ONLY_FILE } from '../../system/files'
import { type Change, type SeenFile, textOf } from '../files'
import { HISTORY, namesOf, see } from './folder'

const ROTATED = /^handoff_\d{4}-\d\d-\d\d_\d{6}(?:_\d+)?\.md$/
const KEPT = 5

/** By the order of bytes, in which `_2` follows its twin without a number. */
export function newestInHistory(root: string): SeenFile | null {
  const name = namesOf(root, HISTORY, ROTATED).at(-1)
  return name === undefined ? null : see(root, HISTORY + name)
}

const hasNotes = (text: string): boolean => text.trim() !== '' && !hasPlaceholderNotes(text)
const hasRules = (text: string): boolean => rulesOf(text) !== null

/** Moves the current handoff into history, unless it says nothing, and prunes the history. */
export function rotating(root: string, current: SeenFile): Change[] {
  const text = textOf(current)
  if (!hasNotes(text) && !hasRules(text)) return []
  const names = namesOf(root, HISTORY, ROTATED)
  const rotated = freeName(names, current.modifiedMs)
  const newestFirst = [...names, rotated]
    .sort()
    .reverse()
    .map((name) => ({ name, file: see(root, HISTORY + name) }))
  const newestWith = (has: (text: string) => boolean): string | undefined =>
    newestFirst.find(({ name, file }) => has(name === rotated ? text : textOf(file)))?.name
  const spared = [rotated, newestWith(hasNotes), newestWith(hasRules)]
  const { bytes, modifiedMs, path: versionOf } = current
  return [
    {
      file: see(root, HISTORY + rotated),
      bytes,
      modifiedMs,
      mode: OWNER_ONLY_FILE,
      reason: 'Keeps the old handoff',
    },
    ...newestFirst
      .slice(KEPT)
      .filter(({ name }) => !spared.includes(name))
      .map(({ file }) => ({
        file,
        bytes: null,
        versionOf,
        reason: `Only ${KEPT} handoffs are kept`,
      })),
  ]
}

function freeName(taken: readonly string[], modifiedMs: number): string {
  const time = new Date(modifiedMs).toISOString().slice(0, 19).replace('T', '_').replaceAll(':', '')
  for (let count = 1; ; count++) {
    const name = `handoff_${time}${count === 1 ? '' : `_${count}`}.md`
    if (!taken.includes(name)) return name
  }
}
