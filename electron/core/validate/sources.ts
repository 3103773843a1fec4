import { formatCount } from '../../../shared/format/amount'
import type { Claim } from '../../../shared/models/validation'
import { TRAITS } from '../dialects/traits'
import { referencesOf } from './references'
import type { Subject } from './subject'

const TASK = /\btask\b|#\d/i

/** Some dialects must give a source for every line: a commit, a task or a file. */
export function unsourcedLines({ content }: Subject, claims: Claim[]): string[] {
  const { isOwnSource } = TRAITS[content.dialect]
  if (!isOwnSource) return []
  const hasSource = ({ text }: Claim): boolean =>
    isOwnSource(text) ||
    TASK.test(text) ||
    referencesOf(text).some(({ kind }) => kind === 'path' || kind === 'commit')
  const unchecked = claims.filter(
    ({ verdict, section }) =>
      verdict === 'unchecked' && section !== 'other' && section !== 'earlier',
  )
  const faults = {
    'no commit, task or file cited': unchecked.filter((claim) => !hasSource(claim)),
    'a citation that was not found': unchecked.filter(({ evidence }) =>
      evidence.includes('was not found'),
    ),
  }
  return Object.entries(faults)
    .filter(([, faulty]) => faulty.length > 0)
    .map(
      ([fault, faulty]) =>
        `${formatCount(faulty.length, 'line')} with ${fault}: ${faulty.map(({ line }) => line).join(', ')}.`,
    )
}
