// What the words of a statement or a heading suggest.
import { groupBy } from '../../../../shared/group-by'
import { bareHeading, plain, splitLabel } from '../document/inline'
import { statusOfText } from '../statements/status'
import { wordsOf } from '../vocabulary/find-phrases'
import { labelRole, splitHeading, topicsOf } from '../vocabulary/headings'
import { type Hint, hintsIn } from '../vocabulary/hints'
import { phrasesIn } from '../vocabulary/phrases'
import { atLeast, cluesIf } from './choose'

const OPENING_WORDS = 24
const MAX_LABEL_WORDS = 4
const EAST_ASIAN = /[\u3040-\u9fff\uac00-\ud7af]/
/** What may stand before the verb of an order: "Step 2", "Then", "P0". */
const BEFORE_VERB = /\d|^(?:step|task|then|first|optional|high|priority|please)$/

/** "Step 2", "P0", "Option A". */
const SERIAL = /^(?:\p{L}+ |P)(\d|[A-D])(?![\p{L}\d])/u

const SHAPES = Object.entries({
  'names a document': /\.md\b/,
  'opens with code': /^\W*`/,
  'is a path': /^\W*[\w.@-]*\/\S*(?:$| [—–-] )/,
  'opens in bold': /^\*\*/,
  'has an address': /https?:/,
  'has a commit': /\b[0-9a-f]{7,40}\b/,
  'has a year': /^.{0,80}20\d\d/,
  'has a question': /[?？]/,
  'ends with a colon': /[:：]\W{0,4}$/,
  'ends with a full stop': /[.。]\W{0,4}$/,
  'opens with "a"': /^\W*(?:an?|eine?|una?|uma?|une) |^一[个個款]/i,
  'opens with -ed': /^\W*\w+ed\b/,
  'opens with -ing': /^\W*\w+ing\b/,
  'is the first of a series': /^\W*(?:\w+ )?(?:[01A]|P0)\b/,
  'states a fact': /^[^.,:]{3,60} (?:is|are|was|were|has|have) /,
  'is a definition':
    /^.{3,60}?(?: (?:is|ist|es|est|é|è|e') \W{0,2}(?:an?|the|eine?|una?|uma?|une)\b|是一|[—–=] an? | — это)/,
  'tells the reader their work': /^\W*(?:you(?:'re| are)|we(?:'re| are)|i(?:'m| am)) \w+ing\b/i,
})

/** In words, of which an East Asian one has about two characters. */
export const lengthOf = (text: string): number =>
  wordsOf(text).reduce((sum, word) => sum + (EAST_ASIAN.test(word) ? 0.5 : 1), 0)

export const serialOf = (heading: string): string | undefined => SERIAL.exec(heading)?.[1]

/** The lists that have a phrase in the text. */
export function listsIn(text: string): string[] {
  const words = wordsOf(text)
  return [
    ...phrasesIn(words).map(({ name }) => name),
    ...hintsIn(words).map(({ name }) => `hint ${name}`),
  ]
}

/** The kinds of word that a text opens with. */
export function openersOf(text: string): Hint[] {
  const words = wordsOf(text.slice(0, 60)).filter((word, at) => at > 2 || !BEFORE_VERB.test(word))
  return hintsIn(words).flatMap(({ name, start }) => (start === 0 ? name : []))
}

/** A statement without its label, if it has a short one. */
export function splitShortLabel(text: string): { label: string | null; value: string } {
  const split = splitLabel(text)
  return split && lengthOf(split.label) <= MAX_LABEL_WORDS ? split : { label: null, value: text }
}

export function statementClues(text: string): string[] {
  const { label, value } = splitShortLabel(text)
  const words = wordsOf(value).slice(0, OPENING_WORDS)
  const laterClauses = plain(text)
    .split(/[.:;—] /, 4)
    .slice(1)
  return [
    ...atLeast('words', lengthOf(value), 2, 4, 7, 12, 25),
    ...(label === null
      ? []
      : [`label is ${labelRole(label)}`, ...listsIn(label).map((list) => `label has ${list}`)]),
    ...phrasesIn(words).map(({ name, start }) => `${start < 2 ? 'opens with' : 'has'} ${name}`),
    ...openersOf(value).map((hint) => `opens with hint ${hint}`),
    ...[...groupBy(hintsIn(words), ({ name }) => name)].flatMap(([hint, found]) =>
      atLeast(`hints ${hint}`, found.length, 1, 2, 3),
    ),
    ...SHAPES.flatMap(([clue, shape]) => (shape.test(value) ? clue : [])),
    ...cluesIf({
      'a later clause is an order': laterClauses.some((one) => openersOf(one).includes('action')),
    }),
  ]
}

export function headingClues(name: string, heading: string): string[] {
  const serial = serialOf(bareHeading(heading))
  const plans = hintsIn(wordsOf(heading)).flatMap(({ name, start }) =>
    name === 'plan' ? start : [],
  )
  return [
    ...listsIn(heading).map((list) => `${name} has ${list}`),
    ...topicsOf(heading).map(({ role, isWhole }) => `${name} ${isWhole ? 'is' : 'names'} ${role}`),
    ...atLeast(`${name} words`, lengthOf(splitHeading(heading).subject), 3, 6),
    ...openersOf(bareHeading(heading)).map((hint) => `${name} opens with hint ${hint}`),
    ...atLeast(`${name} hints plan`, new Set(plans).size, 2, 3),
    `${name} status ${statusOfText(heading)}`,
    ...(serial ? [`${name} is ${/[01a]/i.test(serial) ? 'first' : 'later'} in a series`] : []),
    ...cluesIf({ [`${name} has a year`]: /20\d\d/.test(heading) }),
  ]
}
