/** Fits points to clues, so that a right candidate is likeliest to win (a softmax regression). */

/** One field of one file. `credit` is 1 for a right candidate, and 0 for a wrong one. */
export interface Choice {
  weight: number
  candidates: { clues: string[]; credit: number }[]
}

const ROUNDS = 120
/** Pulls every clue towards no points. */
const SHRINKAGE = 3
/** A right candidate should win by this much. */
const MARGIN = 2
const MIN_POINTS = 0.05

export function fitPoints(choices: Choice[]): Record<string, number> {
  const ids = new Map<string, number>()
  const idOf = (clue: string) => ids.get(clue) ?? ids.set(clue, ids.size).size - 1
  const solvable = choices
    .filter(({ candidates }) => candidates.some(({ credit }) => credit > 0))
    .map(({ weight, candidates }) => ({
      weight,
      candidates: candidates.map(({ clues, credit }) => ({
        credit,
        ids: [...new Set(clues)].map(idOf),
      })),
    }))
  const [points, momentum, spread] = [0, 0, 0].map(() => new Float64Array(ids.size))

  for (let round = 1; round <= ROUNDS; round++) {
    const slope = points.map((one) => one * SHRINKAGE)
    for (const { weight, candidates } of solvable) {
      const odds = candidates.map((one) =>
        Math.exp(one.ids.reduce((sum, id) => sum + points[id], one.credit > 0 ? 0 : MARGIN)),
      )
      const all = odds.reduce((sum, one) => sum + one)
      const right = odds.reduce((sum, one, at) => sum + one * candidates[at].credit, 0)
      candidates.forEach((one, at) => {
        const excess = weight * odds[at] * (1 / all - one.credit / right)
        if (Math.abs(excess) > 1e-4) for (const id of one.ids) slope[id] += excess
      })
    }
    // Adam, with steps that shrink to nothing.
    slope.forEach((one, id) => {
      momentum[id] += (one - momentum[id]) * 0.2
      spread[id] += (one * one - spread[id]) / Math.min(round, 100)
      points[id] -= (0.12 * (1 - round / ROUNDS) * momentum[id]) / (Math.sqrt(spread[id]) + 0.05)
    })
  }
  const kept = [...ids].filter(([, id]) => Math.abs(points[id]) >= MIN_POINTS)
  return Object.fromEntries(
    kept
      .map(([clue, id]) => [clue, Number(points[id].toFixed(2))] as const)
      .sort(([a], [b]) => (a < b ? -1 : 1)),
  )
}

export function isWon({ candidates }: Choice, points: Record<string, number>) {
  const scores = candidates.map(({ clues }) =>
    [...new Set(clues)].reduce((sum, clue) => sum + (points[clue] ?? 0), 0),
  )
  return candidates[scores.indexOf(Math.max(...scores))].credit > 0
}
