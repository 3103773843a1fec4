import { printable } from '../../../shared/format/printable'
import { stringsIn } from '../system/json'
import type { Call, TranscriptEvent } from './events'

const MAX_ARGUMENT_CHARS = 300
const MAX_ARGUMENT_DEPTH = 5

/** A colour code inside a word would hide it from search, and a secret's name from the redactor. */
const withoutColours = (text: string): string => (text.includes('\u001b') ? printable(text) : text)

/** All of an event that can be searched. */
export function textOf(event: TranscriptEvent): string {
  if (event.kind === 'call') return withoutColours(stringsIn(event.input).join('\n'))
  return 'text' in event ? withoutColours(event.text) : ''
}

/** All of an event that can give a secret away. A tool's arguments do so by their names. */
export function telltaleTexts(event: TranscriptEvent): string[] {
  if (event.kind === 'result') {
    const answers = event.answers?.map(({ answer }) => answer) ?? []
    return [textOf(event), event.feedback ?? '', ...answers]
  }
  const isToolCall = event.kind === 'call' && event.action.type === 'other'
  return [textOf(event), ...(isToolCall ? namedArguments(event.input) : [])]
}

function namedArguments(input: Call['input'], depth = 0): string[] {
  return Object.entries(input).flatMap(([name, value]) => {
    if (typeof value === 'string')
      return `${name}: ${JSON.stringify(value.slice(0, MAX_ARGUMENT_CHARS))}`
    const isNested = typeof value === 'object' && value !== null && depth < MAX_ARGUMENT_DEPTH
    return isNested ? namedArguments(value as Call['input'], depth + 1) : []
  })
}
