import type { Mirror } from '../db/open'
import { allWords, inSequence, MIN_TOOL_PREFIX_CHARS } from './expression'
import type { Expressions } from './match'
import type { Word } from './query'
import { phrasesOf } from '../db/index-terms'

const MAX_COMPLETIONS = 6
/** Sorts after every term that starts with what it follows. */
const LAST_CHARACTER = '\u{10ffff}'

/** The query with its last word finished in each likely way. Null if none is known. */
export function completedExpressions(mirror: Mirror, words: readonly Word[]): Expressions | null {
  const last = words.at(-1)
  const queries = (last ? toolCompletions(mirror, last) : []).map((text) => [
    ...words.slice(0, -1),
    { text, isQuoted: false, phrases: phrasesOf(text) },
  ])
  if (queries.length === 0) return null
  const anyBy = (express: (query: Word[]) => string): string =>
    queries.map((query) => `(${express(query)})`).join(' OR ')
  return { match: anyBy(allWords), sequence: words.length > 1 ? anyBy(inSequence) : null }
}

/**
 * The shortest terms of tool text that finish the word: `return` for `retu`, but not `returned`.
 * None if there are many, or if the word is not one open term.
 */
function toolCompletions(mirror: Mirror, { phrases, isQuoted }: Word): string[] {
  const [prefix = '', ...more] = phrases.flatMap(({ terms }) => terms)
  if (isQuoted || more.length > 0 || prefix.length < MIN_TOOL_PREFIX_CHARS) return []
  // Listed by instance, since a list by row counts each term's matches first.
  mirror.run(
    'CREATE VIRTUAL TABLE IF NOT EXISTS temp.toolTerms USING fts5vocab (main, toolIndex, instance)',
  )
  const sql = 'SELECT term FROM toolTerms WHERE term >= ? LIMIT 1'
  const completions: string[] = []
  // No term holds a space, so this passes over the prefix as a whole word.
  for (let from = `${prefix} `; completions.length <= MAX_COMPLETIONS;) {
    const [term] = mirror.column<string>(sql, from)
    if (!term?.startsWith(prefix)) return completions
    completions.push(term)
    from = term + LAST_CHARACTER
  }
  return []
}
