import type { ReactNode } from 'react'
import { printable } from '../../../shared/format/printable'

/** Plain text whose only markup is names in backticks. */
export function WithCode({ text }: { text: string }): ReactNode {
  return printable(text)
    .split(/`([^`\n]{1,400})`/)
    .map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))
}
