import type { Element, ElementContent, Root, RootContent, Text } from 'hast'
import type { Span } from '../../../shared/models/basics'
import { literally, typedPattern } from '../../../shared/typed-pattern'

/** A common word in a huge output would otherwise make a node for each time it occurs. */
const MAX_MARKS = 2000

export interface Piece {
  text: string
  isInSpan: boolean
}

/** What to mark, in any letter case. */
export interface Terms {
  texts: readonly string[]
  /** Also in the middle of a word, as for a text that the user looks for letter by letter. */
  isAnywhere: boolean
}

/** A word this short is marked only where it stands whole: "to" is not in "token". */
const SHORT_WORD_CHARS = 3
const SPACED = /[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\d]/u

/** Whether two letters belong to one word. A capital starts a new part of an identifier. */
function isInsideWord(text: string, at: number): boolean {
  const [before = '', after = ''] = [text[at - 1], text[at]]
  const startsPart =
    /\p{Lu}/u.test(after) && (/[\p{Ll}\d]/u.test(before) || /\p{Ll}/u.test(text[at + 1] ?? ''))
  return SPACED.test(before) && SPACED.test(after) && !startsPart
}

/** A phrase may be wrapped otherwise here, and Markdown takes its backticks and stars out. */
function termPattern(term: string): RegExp {
  const words = term
    .split(/[\s`*]+/)
    .filter(Boolean)
    .map(literally)
  const loose = words.length > 0 ? `|${words.join('[\\s`*]*')}` : ''
  return new RegExp(literally(term) + loose, 'giu')
}

export function findTerms(text: string, { texts, isAnywhere }: Terms): Span[] {
  const spans = texts.filter(Boolean).flatMap((term) => {
    const found: Span[] = []
    const pattern = isAnywhere ? typedPattern(term) : termPattern(term)
    for (const { index: start, 0: word } of text.matchAll(pattern)) {
      const end = start + word.length
      const isPartOfWord =
        isInsideWord(text, start) || (word.length <= SHORT_WORD_CHARS && isInsideWord(text, end))
      if (isAnywhere || !isPartOfWord) found.push({ start, end })
      if (found.length === MAX_MARKS) break
    }
    return found
  })
  return spans.sort((a, b) => a.start - b.start || b.end - a.end)
}

/** Cuts a text at the edges of spans, which are sorted by start and may overlap. */
export function splitAtSpans(text: string, spans: readonly Span[]): Piece[] {
  const pieces: Piece[] = []
  let done = 0
  for (const { start, end } of spans) {
    if (end <= done) continue
    if (start > done) pieces.push({ text: text.slice(done, start), isInSpan: false })
    pieces.push({ text: text.slice(Math.max(start, done), end), isInSpan: true })
    done = end
  }
  if (done < text.length) pieces.push({ text: text.slice(done), isInSpan: false })
  return pieces
}

export interface Wrapping {
  tagName: string
  /** Asked for each text in order. A span that began in an earlier one starts below zero. */
  find: (text: string, parentTag: string | null) => Span[]
  /** Elements whose text is left alone. */
  skip?: readonly string[]
}

/** Puts an element around stretches of a tree's text, in place. */
export function wrapSpans(parent: Root | Element, wrapping: Wrapping): void {
  const parentTag = parent.type === 'element' ? parent.tagName : null
  if (parentTag !== null && wrapping.skip?.includes(parentTag)) return
  parent.children = (parent.children as ElementContent[]).flatMap((node): ElementContent[] => {
    if (node.type === 'element') wrapSpans(node, wrapping)
    if (!isText(node)) return [node]
    const spans = wrapping.find(node.value, parentTag)
    if (spans.length === 0) return [node]
    return splitAtSpans(node.value, spans).map(({ text: value, isInSpan }, index) => {
      const text = { type: 'text', value } as const
      if (!isInSpan) return text
      const properties = index === 0 && (spans[0]?.start ?? 0) < 0 ? { dataContinues: '' } : {}
      return { type: 'element', tagName: wrapping.tagName, properties, children: [text] }
    })
  })
}

/** Marks the terms in a tree, in place, also where one runs across several of its elements. */
export function markTerms(tree: Root, terms: Terms): void {
  if (terms.texts.length === 0) return
  const spans = findTerms(textIn(tree), terms)
  let offset = 0
  function find(text: string): Span[] {
    const from = offset
    offset += text.length
    // A line break between blocks, such as a table's rows, can take no element.
    if (text === '\n') return []
    return spans
      .filter(({ start, end }) => start < offset && end > from)
      .map(({ start, end }) => ({ start: start - from, end: Math.min(end - from, text.length) }))
  }
  wrapSpans(tree, { tagName: 'mark', find })
}

export const textIn = (node: Root | RootContent): string =>
  'children' in node ? node.children.map(textIn).join('') : isText(node) ? node.value : ''

/** `raw` is HTML found in Markdown, which is shown as text. */
const isText = (node: RootContent): node is Text => 'value' in node && node.type !== 'comment'
