// Where no rule can tell, each candidate gets points for its clues, and the most points win.
import points from './points.json'

/** A value that a field may have. Null leaves the field empty. */
export interface Candidate<Value> {
  value: Value | null
  clues: string[]
}

/** Fitted to real handoffs by `test/bench/fit-points.test.ts`. A clue that is not listed has none. */
const POINTS: Record<ChosenField, Partial<Record<string, number>>> = points

export type ChosenField = keyof typeof points

export function choose<Value>(field: ChosenField, candidates: Candidate<Value>[]): Value | null {
  const scores = candidates.map(({ clues }) =>
    [...new Set(clues)].reduce((sum, clue) => sum + (POINTS[field][clue] ?? 0), 0),
  )
  return candidates[scores.indexOf(Math.max(...scores))]?.value ?? null
}

/** A clue for each of the marks that a number reaches. */
export const atLeast = (name: string, count: number, ...marks: number[]): string[] =>
  marks.filter((mark) => count >= mark).map((mark) => `${name} ≥ ${mark}`)

/** The clues that are true. */
export const cluesIf = (clues: Record<string, boolean>): string[] =>
  Object.keys(clues).filter((clue) => clues[clue])
