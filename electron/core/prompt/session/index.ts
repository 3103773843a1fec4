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

export function sessionOutline(examination: Examination, viewpoint: Viewpoint): SessionOutline {
  const { session, findings } = examination
  const entries = [
    ...openingEntries(examination, viewpoint),
    ...saidEntries(findings),
    ...fileEntries(examination),
    ...nextEntries(examination),
  ]
  // A Codex id opens with its time, so only a random one can be cut short.
  const id = session.agent === 'claude' ? session.id.slice(0, SHORT_ID_CHARS) : session.id
  return {
    sections: SECTIONS,
    items: [...new Map(entries.map((entry) => [entry.id, entry])).values()],
    readMore: `with \`baton show ${id}\``,
    sources: [session.transcriptPath],
  }
}
