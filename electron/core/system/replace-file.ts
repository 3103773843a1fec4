import { randomUUID } from 'node:crypto'
import { appendFileSync, mkdirSync, rmSync, utimesSync } from 'node:fs'
import path from 'node:path'
import { BatonError } from '../../../shared/errors'
import { type ByteSource, bytesInMemory } from './byte-source'
import { fileError, namesIn, statOrNull } from './files'
import { HELD_WAIT_MS, onceReleased } from './held-files'
import { isPidInUse } from './processes'

export interface FileWrite {
  path: string
  /** Null deletes the file. */
  content: ByteSource | null
  /** Unless given, that of the file it replaces. */
  mode?: number | undefined
  modifiedMs?: number | undefined
  /** The name of the temporary file. */
  stagedAs?: string | undefined
}

/**
 * Each file is wholly old or wholly new, whenever the process dies. All are staged beside their
 * places, and then `check` runs, before the first is replaced: a throw leaves them as they were.
 */
export type AtomicWriter = (writes: readonly FileWrite[], check?: () => void) => void

const SLICE_BYTES = 1024 * 1024

export async function loadAtomicWriter(): Promise<AtomicWriter> {
  // It hooks the process's signals as it loads, which a command that only reads must be spared.
  const { writeFileSync } = await import('atomically')

  // The earlier files are written while the last one is staged, and so they are replaced before it.
  return function writeAll(writes, check) {
    const last = writes.at(-1)
    if (!last) return check?.()
    const { path: file, content, mode, modifiedMs, stagedAs } = last
    let partial = ''
    try {
      if (content === null) {
        writeAll(writes.slice(0, -1), check)
        return onceReleased(() => rmSync(file))
      }
      mkdirSync(path.dirname(file), { recursive: true })
      // Given the content itself, atomically takes the short write of a full disk for a whole one.
      writeFileSync(file, undefined, {
        ...(mode !== undefined && { mode }),
        fsync: false,
        ...(process.platform === 'win32' && { timeout: HELD_WAIT_MS }),
        tmpCreate(realPath) {
          partial = path.join(
            path.dirname(realPath),
            stagedAs ?? `.baton-${process.pid}-${randomUUID()}.partial`,
          )
          removeAbandoned(path.dirname(realPath))
          rmSync(partial, { force: true })
          return partial
        },
        tmpCreated() {
          for (let at = 0; at < content.size; at += SLICE_BYTES) {
            const flush = at + SLICE_BYTES >= content.size
            appendFileSync(partial, content.read(at, SLICE_BYTES), { flush })
          }
          if (modifiedMs !== undefined) utimesSync(partial, new Date(), modifiedMs / 1000)
          writeAll(writes.slice(0, -1), check)
        },
      })
    } catch (cause) {
      if (statOrNull(partial)?.isFile()) rmSync(partial, { force: true })
      throw cause instanceof BatonError ? cause : fileError('write', file, cause)
    }
  }
}

/** A process that was killed leaves what it had staged. */
function removeAbandoned(folder: string): void {
  for (const name of namesIn(folder)) {
    const pid = /^\.baton-(\d+)-[\da-f-]{36}\.partial$/.exec(name)?.[1]
    if (pid !== undefined && !isPidInUse(Number(pid)))
      rmSync(path.join(folder, name), { force: true })
  }
}

export async function replaceFile(file: string, content: string | Buffer): Promise<void> {
  const write = await loadAtomicWriter()
  write([{ path: file, content: bytesInMemory(Buffer.from(content)) }])
}
