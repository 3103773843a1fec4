import { MAX_HANDOFF_BYTES } from '../../../shared/limits'
import type { HandoffContent, Item } from '../../../shared/models/handoff'
import { bundle } from './bundle/read'
import { type Dialect, emptyContent, type GitWords } from './dialect'
import { digest } from './digest/read'
import { decode } from './document/decode'
import type { HandoffDocument } from './document/model'
import { parseDocument } from './document/parse'
import { freeform } from './freeform/read'
import { whyNotHandoff } from './not-handoff'
import { notes } from './notes/read'
import { sessionMap } from './session-map/read'
import { team } from './team/read'
import { dateOfPath } from './values/dates'

/** Tried in this order. A file that none of them recognises is freeform. */
const DIALECTS: Dialect[] = [notes, sessionMap, bundle, digest, team]

export interface HandoffFile {
  path: string
  bytes: Uint8Array
}

export type HandoffReading =
  | {
      kind: 'read'
      /** The decoded file with LF line ends. Items count its lines. */
      text: string
      content: HandoffContent
      /** Why discovery should skip the file, although it can be shown. */
      notHandoff: string | null
      /** For a caller that can ask the repository. */
      gitWords?: GitWords
    }
  | { kind: 'refused'; reason: string }

/** Reads a handoff in any dialect. Problems come back as warnings or a refusal. */
export function readHandoff(file: HandoffFile & { companions?: HandoffFile[] }): HandoffReading {
  if (file.bytes.length > MAX_HANDOFF_BYTES) {
    return { kind: 'refused', reason: 'The file is over 2 MB, which is too large for a handoff.' }
  }
  const doc = documentOf(file)
  if (!doc) return { kind: 'refused', reason: 'The file is binary, not text.' }

  const dialect = DIALECTS.find(({ recognises }) => recognises(doc)) ?? freeform
  const { gitWords, ...found } = dialect.read(doc, () =>
    (file.companions ?? []).flatMap((one) => documentOf(one) ?? []),
  )
  const content: HandoffContent = {
    ...emptyContent(dialect.id),
    ...found,
    ...(found.writtenAt ? null : dateOfPath(doc.path)),
    warnings: [...new Set([...doc.warnings, ...(found.warnings ?? [])])],
  }
  const notHandoff = dialect.whyNotHandoff?.(doc) ?? whyNotHandoff(doc, content)
  return { kind: 'read', text: doc.text, content, notHandoff, ...(gitWords && { gitWords }) }
}

/** Null for a file that is binary or too large. */
export function documentOf({ path, bytes }: HandoffFile): HandoffDocument | null {
  const decoded = bytes.length > MAX_HANDOFF_BYTES ? null : decode(bytes)
  if (!decoded) return null
  const doc = parseDocument(path, decoded.text)
  return { ...doc, warnings: [...decoded.warnings, ...doc.warnings] }
}

/** The statements of a handoff that say what is done. */
export function doneStatements(content: HandoffContent, path: string, text: string): Item[] {
  return (
    DIALECTS.find(({ id }) => id === content.dialect)?.readSettled?.(path, text) ?? content.done
  )
}
