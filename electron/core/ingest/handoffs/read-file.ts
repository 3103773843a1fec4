import { readdirSync } from 'node:fs'
import path from 'node:path'
import { BatonError } from '../../../../shared/errors'
import { MAX_HANDOFF_BYTES } from '../../../../shared/limits'
import type { DateSource, HandoffContent } from '../../../../shared/models/handoff'
import type { HandoffBody, HandoffRow } from '../../db/handoffs'
import type { HandoffFile } from '../../dialects'
import { companionFolderOf } from '../../dialects/locations'
import { openFile, withSource } from '../../system/byte-source'
import { causeOf, isGone, statOrNull } from '../../system/files'

const MAX_COMPANIONS = 500

/** Reads one byte past the limit at most, which is enough for the reader to refuse. */
export const handoffBytes = (file: string): Buffer =>
  withSource(openFile(file), (source) => source.read(0, MAX_HANDOFF_BYTES + 1))

export type ParsedHandoff =
  | ({ kind: 'read'; notHandoff: string | null } & HandoffBody)
  | { kind: 'refused'; reason: string }

/** Secrets are hidden in the result. */
export async function parseHandoff(file: string, bytes: Buffer): Promise<ParsedHandoff> {
  // The Markdown parser is large, and most commands never need it.
  const { readHandoff } = await import('../../dialects')
  const reading = readHandoff({ path: file, bytes, companions: companionsOf(file) })
  if (reading.kind === 'refused') return reading
  const { gitWords, ...read } = reading
  const { hideSecrets } = await import('../../secrets')
  if (!gitWords) return hideSecrets(read, [])
  const { withGitWords } = await import('./known-to-git')
  return hideSecrets({ ...read, content: await withGitWords(file, read.content, gitWords) }, [])
}

/** Reads any file as a handoff, or says why it cannot. Needs no index. */
export async function readHandoffFile(file: string): Promise<HandoffBody> {
  let bytes: Buffer
  try {
    bytes = handoffBytes(file)
  } catch (cause) {
    if (cause instanceof BatonError) throw cause
    const code = isGone(cause) ? 'not-found' : 'unreadable'
    throw new BatonError(code, `Cannot read ${file}: ${causeOf(cause)}.`, { path: file, cause })
  }
  const parsed = await parseHandoff(file, bytes)
  if (parsed.kind === 'read') return { content: parsed.content, text: parsed.text }
  throw new BatonError('refused', `${file}: ${parsed.reason}`, { path: file })
}

export function companionsOf(file: string): HandoffFile[] {
  const folder = companionFolderOf(file.replaceAll(path.sep, '/'))
  if (folder === null || !statOrNull(folder)?.isDirectory()) return []
  return readdirSync(folder, { withFileTypes: true, recursive: true })
    .filter((entry) => entry.isFile())
    .slice(0, MAX_COMPANIONS)
    .map((entry) => path.join(entry.parentPath, entry.name))
    .map((companion) => ({ path: companion, bytes: handoffBytes(companion) }))
}

export const looksLikeHandoff = ({ text, notHandoff }: ParsedHandoff & { kind: 'read' }): boolean =>
  text.trim() !== '' && notHandoff === null

/** The date that a version states, else the time at which it was seen. */
export function datesOfVersion(
  { writtenAt, hasTimeOfDay }: HandoffContent,
  seenMs: number,
  seenFrom: DateSource,
): Pick<HandoffRow, 'writtenMs' | 'hasTimeOfDay' | 'dateSource'> {
  const statedMs = Date.parse(writtenAt ?? '')
  return Number.isNaN(statedMs)
    ? { writtenMs: seenMs, hasTimeOfDay: 1, dateSource: seenFrom }
    : { writtenMs: statedMs, hasTimeOfDay: Number(hasTimeOfDay), dateSource: 'stated' }
}
