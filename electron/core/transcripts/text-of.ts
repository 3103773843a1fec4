import { stringsIn } from '../system/json'
import type { TranscriptEvent } from './events'

/** All of an event that can be searched. */
export function textOf(event: TranscriptEvent): string {
  if (event.kind === 'call') return stringsIn(event.input).join('\n')
  return 'text' in event ? event.text : ''
}
