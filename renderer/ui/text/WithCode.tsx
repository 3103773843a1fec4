import type { ReactNode } from 'react'

/** Plain text whose only markup is names in backticks. */
export function WithCode({ text }: { text: string }): ReactNode {
  return text
    .split(/`([^`\n]{1,400})`/)
    .map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))
}
