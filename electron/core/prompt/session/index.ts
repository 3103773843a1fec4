import type { Outline } from '../../../../shared/models/prompt'
import type { Examination } from '../../recover/examine'
import { type Entry, SECTIONS } from './entries'
import { fileEntries } from './files'
import { saidEntries } from './said'
import { nextEntries, openingEntries, type Viewpoint } from './state'

export interface SessionOutline extends Outline {
  items: Entry[]
}

const SHORT_ID_CHARS = 8
/** A UUID of version 7 opens with its time. These hold the millisecond and three random digits. */
const TIMED_ID_CHARS = 18

const shortId = (id: string): string =>
  id.slice(0, /^[\da-f]{8}-[\da-f]{4}-7/.test(id) ? TIMED_ID_CHARS : SHORT_ID_CHARS)

export function sessionOutline(examination: Examination, viewpoint: Viewpoint): SessionOutline {
  const { session, findings } = examination
  const entries = [
    ...openingEntries(examination, viewpoint),
    ...saidEntries(findings),
    ...fileEntries(examination),
    ...nextEntries(examination),
  ]
  return {
    sections: SECTIONS,
    items: [...new Map(entries.map((entry) => [entry.id, entry])).values()],
    readMore: `with \`baton show ${shortId(session.id)}\``,
    sources: [session.transcriptPath],
  }
}
