import { keyOf } from '../document/inline'
import type { Traits } from '../traits'

const PLACEHOLDER = /^<!-- HANDOFF_PLACEHOLDER\b|The \/handoff skill should append decisions/i

/** Whether the first line under the Notes heading is the placeholder. A quotation elsewhere is not. */
export function hasPlaceholderNotes(text: string): boolean {
  const lines = text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
  const heading = lines.findIndex(
    (line) =>
      /notes from this session\W{0,4}$/i.test(line) && keyOf(line) === 'notes from this session',
  )
  return heading !== -1 && PLACEHOLDER.test(lines[heading + 1] ?? '')
}

/** The session whose hook wrote the file. Older hooks name none. */
export const writerOf = (text: string): string | null =>
  /<!-- HANDOFF_WRITER: sid=([\w-]+)/.exec(text)?.[1] ?? null

export const notesTraits: Traits = {
  placeholder: { isIn: hasPlaceholderNotes, writerIn: writerOf },
}
