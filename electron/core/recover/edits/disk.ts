import path from 'node:path'
import { messageOf } from '../../../../shared/errors'
import { openFile, withSource } from '../../system/byte-source'

export const MAX_FILE_BYTES = 8 * 1024 * 1024

export type DiskFile =
  { state: 'read'; text: string } | { state: 'absent' } | { state: 'unreadable'; cause: string }

export function readFromDisk(folder: string, file: string): DiskFile {
  try {
    return withSource(openFile(path.resolve(folder, file)), (source): DiskFile => {
      if (source.size > MAX_FILE_BYTES) return { state: 'unreadable', cause: 'it is too large' }
      return { state: 'read', text: decode(source.read(0, source.size)) }
    })
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    const isAbsent = code === 'ENOENT' || code === 'ENOTDIR'
    return isAbsent ? { state: 'absent' } : { state: 'unreadable', cause: messageOf(error) }
  }
}

/** The two encodings that the edit tool writes. */
export function decode(bytes: Buffer): string {
  return bytes.toString(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : 'utf8')
}
