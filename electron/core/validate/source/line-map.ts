import { diffArrays } from 'diff'
import { MAX_EDIT_LINES } from '../../../../shared/diff'
import type { Source } from './source'

export type LineFate =
  | { kind: 'kept'; line: number }
  /** `line` is where the change is in the newer file. */
  | { kind: 'replaced' | 'deleted'; line: number }

/** Says what became of each line of the older file. Lines count from 0. */
export function mapLines(older: Source, newer: Source): (line: number) => LineFate {
  const changes = diffArrays(older.keys, newer.keys, { maxEditLength: MAX_EDIT_LINES }) ?? []
  const fates: LineFate[] = []
  let newLine = 0
  for (const [index, { added, removed, value }] of changes.entries()) {
    const next = changes[index + 1]
    const isReplaced = next?.added && next.value.some(Boolean)
    for (let count = 0; count < value.length; count++) {
      if (removed) fates.push({ kind: isReplaced ? 'replaced' : 'deleted', line: newLine })
      else if (added) newLine++
      else fates.push({ kind: 'kept', line: newLine++ })
    }
  }
  return (line) => {
    const fate = fates[line] ?? { kind: 'replaced', line }
    const key = older.keys[line]
    if (fate.kind === 'kept' || !key) return fate
    // A diff shows a line that moved far, or was wrapped, as removed.
    if (newer.count(key) >= older.count(key)) return { kind: 'kept', line: newer.keys.indexOf(key) }
    const isWrapped = newer.count(key) === 0 && newer.has(key)
    return isWrapped ? { kind: 'kept', line: fate.line } : fate
  }
}
