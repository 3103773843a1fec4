import type { ReactNode } from 'react'

/** One of Baton's own sentences, with what stands between backticks set as code. */
export function CodeSpans({ text }: { text: string }): ReactNode {
  return text
    .split(/`([^`]+)`/)
    .map((piece, index) => (index % 2 === 1 ? <code key={index}>{piece}</code> : piece))
}
