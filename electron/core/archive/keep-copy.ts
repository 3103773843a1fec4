import { createHash } from 'node:crypto'
import * as fs from 'node:fs'
import path from 'node:path'
import { crc32 } from 'node:zlib'
import { type ByteSource, openFile } from '../system/byte-source'
import { type Checksum, startsWith, tailCrcOf } from '../system/checksum'
import { OWNER_ONLY_FILE, OWNER_ONLY_FOLDER, stampOf } from '../system/files'
import { BLOCK_BYTES, packBlock, saveBlocks } from './blocks'
import { checkCopy, isSuspect, mendCopy } from './check-copy'
import {
  type Copy,
  copyById,
  generationsAt,
  latestCopy,
  type Original,
  pathOf,
  storedFileOf,
  storedFileStamp,
} from './copies'
import type { Archive } from './open'
import { isSpoiled } from './spoiled'

const BLOCKS_PER_WRITE = 8

export interface KeepOptions {
  nowMs: number
  /** Asked under the write lock before each write, so that nothing returns after being forgotten. */
  mayWrite: () => boolean
  onBytes?: (count: number) => void
  /** Of `BLOCK_BYTES`, to read into. */
  scratch?: Buffer
}

/** The bytes to keep, and the state of the file that they are from. */
export type Content = Pick<Copy, 'stamp' | 'modifiedMs'> & { source: ByteSource }

interface Packed extends Checksum {
  blocks: { byteOffset: number; member: Buffer }[]
}

/**
 * Appends what is new in the original to its copy, and mends that if it is damaged. One that was edited
 * or replaced gets a new generation, and then the result is true.
 */
export async function keepCopy(
  archive: Archive,
  original: Original,
  options: KeepOptions,
): Promise<boolean> {
  const stats = fs.statSync(pathOf(original))
  const stamp = stampOf(stats)
  let [copy] = generationsAt(archive, original)
  if (copy?.stamp === stamp && !isSuspect(archive, copy)) return false

  const source = openFile(pathOf(original))
  try {
    if (copy && isSuspect(archive, copy)) {
      const isWhole = await checkCopy(archive, copy, options.nowMs)
      copy = copyById(archive, copy.id)
      if (copy && !isWhole && (await mendCopy(archive, copy, source)))
        copy = copyById(archive, copy.id)
    }
    const isContinued = copy?.damagedBytes === 0 && startsWith(source, copy, false)
    const kept = isContinued && copy?.size !== 0 ? undefined : latestCopy(archive, original)
    if (kept && isSpoiled(archive, kept, source)) return false
    const target = isContinued ? copy : await startGeneration(archive, original, copy, options)
    if (target)
      await appendContent(archive, target, { source, stamp, modifiedMs: stats.mtimeMs }, options)
    return copy !== undefined && !isContinued
  } finally {
    source.close()
  }
}

/** For a source that begins with the bytes of the copy. */
export async function appendContent(
  archive: Archive,
  start: Copy,
  { source, stamp, modifiedMs }: Content,
  options: KeepOptions,
): Promise<void> {
  for (let copy: Copy | undefined = start; copy && copy.size <= source.size;) {
    const from: Copy = copy
    const packed = await pack(source, from, options.scratch)
    const isLast = packed.size === source.size || packed.blocks.length === 0
    const seen = { stamp: isLast ? stamp : '', modifiedMs, keptMs: options.nowMs }
    copy = await archive.write(() => {
      const current = copyById(archive, from.id)
      if (!options.mayWrite() || !current) return undefined
      // Another process got further meanwhile, so go on from there.
      return current.size === from.size ? append(archive, { ...current, ...seen }, packed) : current
    })
    options.onBytes?.(packed.size - from.size)
    if (isLast && copy?.size === packed.size) return
  }
}

export const rootFolderName = ({ agent, root }: Pick<Original, 'agent' | 'root'>): string =>
  `${agent}-${createHash('sha256').update(root).digest('hex').slice(0, 8)}`

/**
 * The row comes before the file, so a file without a row is never Baton's to overwrite. Gives nothing
 * if `newest` no longer is, since another process is then at the same work.
 */
export function startGeneration(
  archive: Archive,
  original: Original,
  newest: Copy | undefined,
  { mayWrite, nowMs }: KeepOptions,
): Promise<Copy | undefined> {
  const pathFor = (generation: number): string =>
    `${rootFolderName(original)}/${original.relativePath}.${generation}.gz`
  return archive.write(() => {
    if (!mayWrite() || generationsAt(archive, original)[0]?.id !== newest?.id) return undefined
    let generation = (newest?.generation ?? 0) + 1
    while (fs.existsSync(storedFileOf(archive, { storedPath: pathFor(generation) }))) generation++
    const storedPath = pathFor(generation)
    return addEmptyCopy(archive, {
      ...original,
      generation,
      storedPath,
      keptMs: nowMs,
      checkedMs: nowMs,
    })
  })
}

/** Gives nothing if that generation or file has a row already. */
export function addEmptyCopy(
  archive: Archive,
  copy: Original & Pick<Copy, 'generation' | 'storedPath' | 'keptMs' | 'checkedMs'>,
): Copy | undefined {
  return archive.get(
    `INSERT OR IGNORE INTO copies VALUES (NULL, :agent, :root, :relativePath, :generation, :role,
       :sessionId, :cwd, :storedPath, 0, 0, 0, 0, '', :keptMs, :keptMs, '', :checkedMs, 0) RETURNING *`,
    copy,
  )
}

async function pack(source: ByteSource, from: Checksum, scratch?: Buffer): Promise<Packed> {
  let { size, crc } = from
  const blocks: Packed['blocks'] = []
  while (blocks.length < BLOCKS_PER_WRITE) {
    const bytes = source.read(size, BLOCK_BYTES, scratch)
    if (bytes.length === 0) break
    blocks.push({ byteOffset: size, member: await packBlock(bytes) })
    crc = crc32(bytes, crc)
    size += bytes.length
  }
  return { size, crc, tailCrc: tailCrcOf(source, size), blocks }
}

function append(archive: Archive, copy: Copy, { blocks, ...checksum }: Packed): Copy {
  let { storedBytes } = copy
  for (const { byteOffset, member } of blocks) {
    saveBlocks(archive, copy.id, [
      { byteOffset, storedOffset: storedBytes, storedLength: member.length },
    ])
    storedBytes += member.length
  }
  const members = Buffer.concat(blocks.map(({ member }) => member))
  if (members.length > 0) writeAt(storedFileOf(archive, copy), copy.storedBytes, members)
  const appended = {
    ...copy,
    ...checksum,
    storedBytes,
    storedStamp: storedFileStamp(archive, copy),
    modifiedMs: Math.floor(copy.modifiedMs),
  }
  archive.run(
    `UPDATE copies SET storedBytes = :storedBytes, size = :size, crc = :crc, tailCrc = :tailCrc,
       stamp = :stamp, storedStamp = :storedStamp, modifiedMs = :modifiedMs, keptMs = :keptMs
     WHERE id = :id`,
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
