import { isProblem } from '../../../shared/format/validation'
import type { Claim } from '../../../shared/models/validation'

/** Something a resume prompt must say before it quotes the handoff. */
export interface Correction {
  /** Found among the handoff's items by its section and line. */
  claim: Claim
  /** Baton's own words, to follow the quoted item. */
  statement: string
  /** False if the item is no longer true, and must not be quoted anywhere else. */
  canBeRepeated: boolean
}

const CONSEQUENCES: Record<NonNullable<Claim['reclassifiedAs']>, string> = {
  notDone: ' Treat it as not done.',
  partial: ' Treat it as partly done.',
  done: ' Check before starting on it.',
}

const SECTION_RANKS: Partial<Record<Claim['section'], number>> = {
  nextSteps: 0,
  done: 1,
  other: 3,
  earlier: 8,
}

/** Broken claims first, then changed ones, then older entries. Within each, what the next session does first. */
export function correctionsOf(claims: readonly Claim[]): Correction[] {
  const rankOf = ({ verdict, section }: Claim): number =>
    (verdict === 'broken' ? 0 : 4) + (SECTION_RANKS[section] ?? 2)
  return claims
    .filter(isProblem)
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map((claim) => ({
      claim,
      statement: claim.evidence + (claim.reclassifiedAs ? CONSEQUENCES[claim.reclassifiedAs] : ''),
      canBeRepeated: claim.verdict !== 'broken',
    }))
}

/** The item's text, with the new place after each reference that has moved. */
export function withMoves({ text, moves }: Pick<Claim, 'text' | 'moves'>): string {
  const insertions = moves.flatMap(({ from, to }) => {
    const start = text.indexOf(from)
    if (start === -1) return []
    // A note inside backticks would become part of the name.
    const isInCode = text.slice(0, start).split('`').length % 2 === 0
    const end = start + from.length
    const at = isInCode ? text.indexOf('`', end) + 1 || text.length : end
    return { at, note: ` (now \`${to}\`)` }
  })
  return insertions
    .sort((a, b) => b.at - a.at)
    .reduce((result, { at, note }) => result.slice(0, at) + note + result.slice(at), text)
}
