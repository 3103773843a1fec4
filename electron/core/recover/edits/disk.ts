import path from 'node:path'
import { messageOf } from '../../../../shared/errors'
import { openFile, withSource } from '../../system/byte-source'
import { isGone } from '../../system/files'
import { decodeText } from '../../system/text'

export const MAX_FILE_BYTES = 8 * 1024 * 1024

export type DiskFile =
  | { state: 'read'; text: string }
  | { state: 'absent' }
  | { state: 'unreadable'; cause: string }

export function readFromDisk(folder: string, file: string): DiskFile {
  try {
    return withSource(openFile(path.resolve(folder, file)), (source): DiskFile => {
      if (source.size > MAX_FILE_BYTES) return { state: 'unreadable', cause: 'it is too large' }
      const text = editedText(source.read(0, source.size))
      if (text === null) return { state: 'unreadable', cause: 'its encoding is not supported' }
      return { state: 'read', text }
    })
  } catch (error) {
    return isGone(error) ? { state: 'absent' } : { state: 'unreadable', cause: messageOf(error) }
  }
}

/** A byte-order mark stays, since a patch of the first lines applies only with it. */
export const editedText = (bytes: Buffer): string | null =>
  decodeText(bytes, { keepsMark: true })?.text ?? null
