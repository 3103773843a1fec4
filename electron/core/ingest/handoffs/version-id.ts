import { createHash } from 'node:crypto'
import type { HandoffId } from '../../../../shared/models/basics'

const sha256 = (data: string | Buffer): string => createHash('sha256').update(data).digest('hex')

/** Git and transcripts hold LF where the disk has CRLF, and that is no new version. */
export function contentHashOf(bytes: Buffer): string {
  return sha256(Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'))
}

export const versionIdOf = (file: string, bytes: Buffer): HandoffId =>
  sha256(`${file}\0${contentHashOf(bytes)}`).slice(0, 16) as HandoffId
