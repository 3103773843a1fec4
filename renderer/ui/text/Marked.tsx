import { createContext, type ReactNode, use } from 'react'
import { printable } from '../../../shared/format/printable'
import type { Span } from '../../../shared/models/basics'
import { findTerms, splitAtSpans, type Terms } from './spans'

/** The words of a search, which every text part below marks. */
export const TermsContext = createContext<Terms>({ texts: [], isAnywhere: false })

/** Plain text with the given spans marked, or else the words being searched for. */
export function Marked({ text, spans }: { text: string; spans?: Span[] }): ReactNode {
  const terms = use(TermsContext)
  return splitAtSpans(text, spans ?? findTerms(text, terms)).map((piece, index) =>
    piece.isInSpan ? <mark key={index}>{piece.text}</mark> : printable(piece.text),
  )
}
