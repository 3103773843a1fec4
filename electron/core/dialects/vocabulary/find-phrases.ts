import { fold } from '../document/inline'

/** A phrase found in a text, from word `start` up to word `end`. */
export interface Phrase<Name> extends Meaning<Name> {
  start: number
  end: number
}

interface Meaning<Name> {
  name: Name
  place: 'anywhere' | 'start' | 'whole'
}

/** A tree of words, in which each path from the root spells the start of a phrase. */
interface Branch<Name> {
  meanings: Meaning<Name>[]
  next: Map<string, Branch<Name>>
}

/** Phrases by the name of their list, written as in a `Vocabulary`. */
type Lists<Name extends string> = Partial<Record<Name, string>>

const ANY_WORD = '*'
const MAX_TEXT_LENGTH = 300
const WORD = /[\u3040-\u9fff\uac00-\ud7af]|[^ \u3040-\u9fff\uac00-\ud7af]+/g

/** In Chinese, Japanese and Korean each character counts as a word. "Next.js" is one word. */
export function wordsOf(text: string): string[] {
  return fold(text.slice(0, MAX_TEXT_LENGTH).replace(/(?<=next)[. ]js\b/gi, 'js')).match(WORD) ?? []
}

function buildTree<Name extends string>(sets: Lists<Name>[]): Branch<Name> {
  const root: Branch<Name> = { meanings: [], next: new Map() }
  for (const [name, phrases] of sets.flatMap(Object.entries) as [Name, string][]) {
    for (const phrase of phrases.split(/,\s*/)) {
      let branch = root
      for (const word of phrase
        .split(/(\*)/)
        .flatMap((piece) => (piece === ANY_WORD ? piece : wordsOf(piece)))) {
        const next: Branch<Name> = branch.next.get(word) ?? { meanings: [], next: new Map() }
        branch.next.set(word, next)
        branch = next
      }
      const place = phrase.startsWith('=') ? 'whole' : phrase.startsWith('^') ? 'start' : 'anywhere'
      branch.meanings.push({ name, place })
    }
  }
  return root
}

/** Makes a search for the phrases of these lists. Its tree is built at first use. */
export function phraseFinder<Name extends string>(
  sets: Lists<Name>[],
): (words: string[]) => Phrase<Name>[] {
  let tree: Branch<Name> | undefined
  return (words) => {
    const found: Phrase<Name>[] = []
    const follow = (branch: Branch<Name> | undefined, start: number, end: number): void => {
      if (!branch) return
      for (const meaning of branch.meanings) found.push({ ...meaning, start, end })
      const word = words[end]
      if (word === undefined) return
      follow(branch.next.get(word), start, end + 1)
      follow(branch.next.get(ANY_WORD), start, end + 1)
    }
    tree ??= buildTree(sets)
    for (const start of words.keys()) follow(tree, start, start)
    return found
  }
}
