import { createHash } from 'node:crypto'
import * as fs from 'node:fs'
import path from 'node:path'
import { promisify } from 'node:util'
import { crc32, gzip } from 'node:zlib'
import { type ByteSource, openFile } from '../system/byte-source'
import { type Checksum, startsWith, tailCrcOf } from '../system/checksum'
import { hasGrown, OWNER_ONLY_FILE, OWNER_ONLY_FOLDER, stampOf, statOrNull } from '../system/files'
import { type Copy, type Original, pathOf, storedFileOf } from './copies'
import type { Archive } from './open'

export const BLOCK_BYTES = 1024 * 1024
const BLOCKS_PER_WRITE = 8
/** Three times as fast as the default level, for a fifth more bytes. */
const GZIP = { level: 1, memLevel: 9 }

export interface KeepOptions {
  nowMs: number
  /** Asked under the write lock before each write, so that nothing returns after being forgotten. */
  mayWrite: () => boolean
  onBytes: (count: number) => void
  /** Of `BLOCK_BYTES`, to read into. */
  scratch?: Buffer
}

interface Packed extends Checksum {
  blocks: { byteOffset: number; member: Buffer }[]
}

/** Appends what is new in the original to its copy. One that was cut or replaced gets a new copy. */
export async function keepCopy(
  archive: Archive,
  original: Original,
  options: KeepOptions,
): Promise<void> {
  const stats = fs.statSync(pathOf(original))
  const stamp = stampOf(stats)
  let copy = newestRow(archive, original)
  if (copy?.stamp === stamp && isWhole(archive, copy)) return

  const source = openFile(pathOf(original))
  try {
    if (!copy || !canContinue(archive, copy, source, stamp)) {
      const previousId = copy?.id
      copy = await archive.write(() =>
        options.mayWrite() && newestRow(archive, original)?.id === previousId
          ? startGeneration(archive, original, options.nowMs)
          : undefined,
      )
    }
    while (copy) {
      const from = copy
      const packed = await pack(source, from, options.scratch)
      const isLast = packed.size === source.size || packed.blocks.length === 0
      const seen = { stamp: isLast ? stamp : '', modifiedMs: stats.mtimeMs, keptMs: options.nowMs }
      copy = await archive.write(() => {
        const current = newestRow(archive, original)
        if (!options.mayWrite() || current?.id !== from.id) return undefined
        // Another process got further meanwhile, so go on from there.
        return current.size === from.size ? append(archive, { ...from, ...seen }, packed) : current
      })
      options.onBytes(packed.size - from.size)
      if (isLast && copy?.size === packed.size) return
      if (copy && copy.size > source.size) return
    }
  } finally {
    source.close()
  }
}

function newestRow(archive: Archive, { root, relativePath }: Original): Copy | undefined {
  return archive.get(
    'SELECT * FROM copies WHERE root = ? AND relativePath = ? ORDER BY generation DESC LIMIT 1',
    root,
    relativePath,
  )
}

const isWhole = (archive: Archive, copy: Copy): boolean =>
  (statOrNull(storedFileOf(archive, copy))?.size ?? 0) >= copy.storedBytes

const canContinue = (archive: Archive, copy: Copy, source: ByteSource, stamp: string): boolean =>
  isWhole(archive, copy) && startsWith(source, copy, hasGrown(copy.stamp, stamp))

/** The row comes before the file, so a file without a row is never Baton's to overwrite. */
function startGeneration(archive: Archive, original: Original, nowMs: number): Copy | undefined {
  const rootName = createHash('sha256').update(original.root).digest('hex').slice(0, 8)
  const pathFor = (generation: number): string =>
    `${original.agent}-${rootName}/${original.relativePath}.${generation}.gz`
  let generation = (newestRow(archive, original)?.generation ?? 0) + 1
  while (fs.existsSync(storedFileOf(archive, { storedPath: pathFor(generation) }))) generation++
  return archive.get(
    `INSERT INTO copies VALUES (NULL, :agent, :root, :relativePath, :generation, :role, :sessionId,
       :cwd, :storedPath, 0, 0, 0, 0, '', :nowMs, :nowMs) RETURNING *`,
    { ...original, generation, storedPath: pathFor(generation), nowMs },
  )
}

async function pack(source: ByteSource, from: Checksum, scratch?: Buffer): Promise<Packed> {
  let { size, crc } = from
  const blocks: Packed['blocks'] = []
  while (blocks.length < BLOCKS_PER_WRITE) {
    const bytes = source.read(size, BLOCK_BYTES, scratch)
    if (bytes.length === 0) break
    const chunkSize = 1024 + Math.ceil(bytes.length / 2.5)
    const member = await promisify(gzip)(bytes, { ...GZIP, chunkSize })
    blocks.push({ byteOffset: size, member })
    crc = crc32(bytes, crc)
    size += bytes.length
  }
  return { size, crc, tailCrc: tailCrcOf(source, size), blocks }
}

function append(archive: Archive, copy: Copy, { blocks, ...checksum }: Packed): Copy {
  let { storedBytes } = copy
  for (const { byteOffset, member } of blocks) {
    const sql = 'INSERT INTO blocks VALUES (?, ?, ?, ?)'
    archive.run(sql, copy.id, byteOffset, storedBytes, member.length)
    storedBytes += member.length
  }
  const members = Buffer.concat(blocks.map(({ member }) => member))
  if (members.length > 0) writeAt(storedFileOf(archive, copy), copy.storedBytes, members)
  const appended = { ...copy, ...checksum, storedBytes, modifiedMs: Math.floor(copy.modifiedMs) }
  archive.run(
    `UPDATE copies SET storedBytes = :storedBytes, size = :size, crc = :crc, tailCrc = :tailCrc,
       stamp = :stamp, modifiedMs = :modifiedMs, keptMs = :keptMs WHERE id = :id`,
    appended,
  )
  return appended
}

/** Whatever lies past `byteOffset` is from a write that was interrupted. */
function writeAt(file: string, byteOffset: number, bytes: Buffer): void {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: OWNER_ONLY_FOLDER })
  if (fs.existsSync(file)) fs.truncateSync(file, byteOffset)
  try {
    fs.appendFileSync(file, bytes, { mode: OWNER_ONLY_FILE, flush: true })
  } catch (error) {
    if (fs.existsSync(file)) fs.truncateSync(file, byteOffset)
    throw error
  }
}
