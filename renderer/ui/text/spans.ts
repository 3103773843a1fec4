import type { Element, ElementContent, Root } from 'hast'
import type { Span } from '../../../shared/models/basics'

/** A common word in a huge output would otherwise make a node for each time it occurs. */
const MAX_MARKS = 2000

export interface Piece {
  text: string
  isInSpan: boolean
}

/** Where the terms occur, in any letter case. */
export function findTerms(text: string, terms: readonly string[]): Span[] {
  const spans = terms.filter(Boolean).flatMap((term) => {
    const found: Span[] = []
    const pattern = new RegExp(term.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'giu')
    for (const { index, 0: word } of text.matchAll(pattern)) {
      if (found.push({ start: index, end: index + word.length }) === MAX_MARKS) break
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
    // `raw` is HTML found in Markdown, which is shown as text.
    if (!('value' in node) || node.type === 'comment') return [node]
    return splitAtSpans(node.value, wrapping.find(node.value, parentTag)).map((piece) => {
      const text = { type: 'text', value: piece.text } as const
      if (!piece.isInSpan) return text
      return { type: 'element', tagName: wrapping.tagName, properties: {}, children: [text] }
    })
  })
}

export const marking = (terms: readonly string[]): Wrapping => ({
  tagName: 'mark',
  find: (text) => findTerms(text, terms),
})
