import { fold } from '../dialects/document/inline'

const FILLER = new Set(
  `a an the and or but of to in on at by for with from is are be it its this that my our i we you
  please can could would lets let me so then hidden`.split(/\s+/),
)
const MAX_WORD_CHARS = 14

/** Kebab-case from the first text, topped up from the others. Numbers go, so it holds no date. */
export function slugFrom(texts: readonly string[], fewestWords: number, mostWords: number): string {
  const [first = [], ...spare] = texts.map((text) =>
    fold(text.slice(0, 500))
      .split(' ')
      .filter((word) => word !== '' && !FILLER.has(word) && !/^\d|\d{4}/.test(word))
      .map((word) => Array.from(word).slice(0, MAX_WORD_CHARS).join('')),
  )
  const count = Math.min(Math.max(new Set(first).size, fewestWords), mostWords)
  return [...new Set([...first, ...spare.flat()])].slice(0, count).join('-')
}
