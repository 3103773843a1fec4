import { randomUUID } from 'node:crypto'
import { appendFileSync, mkdirSync, rmSync } from 'node:fs'
import path from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { crc32 } from 'node:zlib'
import { DAY_MS } from '../../../shared/time'
import { type ByteSource, withSource } from '../system/byte-source'
import { startsWith, tailCrcOf } from '../system/checksum'
import { OWNER_ONLY_FILE, OWNER_ONLY_FOLDER } from '../system/files'
import { renameOnceReleased } from '../system/held-files'
import { type Block, BLOCK_BYTES, findBlocks, packBlock, saveBlocks } from './blocks'
import { type Copy, copyById, storedFileOf, storedFileStamp } from './copies'
import type { Archive } from './open'
import { openCopy, openStoredFile } from './read-copy'

const CHECK_EVERY_MS = 7 * DAY_MS

/** Where a copy is written anew, before it takes its place. */
export const mendingFolder = (archive: Archive): string =>
  path.join(path.dirname(archive.path), 'mending')

interface Layout {
  blocks: Block[]
  size: number
  crc: number
}

/** Whether its file is not as Baton left it, or was found damaged. */
export const isSuspect = (archive: Archive, copy: Copy): boolean =>
  copy.damagedBytes > 0 ||
  copy.storedStamp !== storedFileStamp(archive, copy) ||
  (copy.size > 0 && copy.storedStamp === '')

/** Whether it is suspect, or was last read through a week ago. */
export const isDue = (archive: Archive, copy: Copy, nowMs: number): boolean =>
  Math.abs(nowMs - copy.checkedMs) > CHECK_EVERY_MS || isSuspect(archive, copy)

/**
 * Reads a copy through, and records whether it is whole. Blocks that its file has and the database
 * lacks, as after a restore, are taken in. False if it is damaged.
 */
export async function checkCopy(archive: Archive, copy: Copy, nowMs: number): Promise<boolean> {
  const storedStamp = storedFileStamp(archive, copy)
  const layout = await readLayout(archive, copy)
  const isKnown = layout?.blocks.length === countBlocks(archive, copy) && layout.size === copy.size
  const isWhole = layout?.isWhole ?? false
  await archive.write(() => {
    if (!isUnchanged(archive, copy) || storedFileStamp(archive, copy) !== storedStamp) return
    if (layout && !(isKnown && storedBytesOf(layout) === copy.storedBytes))
      saveLayout(archive, copy, layout)
    const damagedBytes = isWhole ? 0 : countDamage(archive, copyById(archive, copy.id) ?? copy)
    saveCheck(archive, copy, { storedStamp, checkedMs: nowMs, damagedBytes })
  })
  return isWhole
}

/** Null if the file does not hold what the row says. A row with no bytes takes all, damage too. */
async function readLayout(
  archive: Archive,
  copy: Copy,
): Promise<(Layout & { isWhole: boolean }) | null> {
  const layout = { blocks: [] as Block[], size: 0, crc: 0, isWhole: true }
  const isAdopted = copy.size === 0 && copy.checkedMs === 0
  let knownCrc = 0
  const file = openStoredFile(archive, copy)
  try {
    for (const { bytes, isGood, ...block } of findBlocks(file)) {
      if (!isGood && !isAdopted) break
      if (layout.size < copy.size)
        knownCrc = crc32(bytes.subarray(0, copy.size - layout.size), layout.crc)
      layout.blocks.push(block)
      layout.crc = crc32(bytes, layout.crc)
      layout.size += bytes.length
      layout.isWhole &&= isGood
      await setImmediate()
    }
  } finally {
    file.close()
  }
  return layout.size >= copy.size && knownCrc === copy.crc ? layout : null
}

/** Writes a damaged copy anew, from a source that begins with its bytes. False if this one does not. */
export async function mendCopy(archive: Archive, copy: Copy, source: ByteSource): Promise<boolean> {
  if (!startsWith(source, copy, false)) return false
  const partial = path.join(mendingFolder(archive), randomUUID())
  const layout: Layout = { blocks: [], size: 0, crc: 0 }
  mkdirSync(path.dirname(partial), { recursive: true, mode: OWNER_ONLY_FOLDER })
  try {
    while (layout.size < copy.size) {
      const bytes = source.read(layout.size, Math.min(BLOCK_BYTES, copy.size - layout.size))
      if (bytes.length === 0) return false
      const member = await packBlock(bytes)
      const storedOffset = storedBytesOf(layout)
      layout.blocks.push({ byteOffset: layout.size, storedOffset, storedLength: member.length })
      layout.crc = crc32(bytes, layout.crc)
      layout.size += bytes.length
      appendFileSync(partial, member, { mode: OWNER_ONLY_FILE, flush: layout.size === copy.size })
    }
    return await archive.write(() => {
      if (layout.crc !== copy.crc || !isUnchanged(archive, copy)) return false
      const file = storedFileOf(archive, copy)
      mkdirSync(path.dirname(file), { recursive: true, mode: OWNER_ONLY_FOLDER })
      renameOnceReleased(partial, file)
      saveLayout(archive, copy, layout)
      const storedStamp = storedFileStamp(archive, copy)
      saveCheck(archive, copy, { storedStamp, checkedMs: copy.checkedMs, damagedBytes: 0 })
      return true
    })
  } finally {
    rmSync(partial, { force: true })
  }
}

const storedBytesOf = ({ blocks }: Layout): number =>
  (blocks.at(-1)?.storedOffset ?? 0) + (blocks.at(-1)?.storedLength ?? 0)

const countBlocks = (archive: Archive, { id }: Copy): number =>
  archive.column<number>('SELECT count(*) FROM blocks WHERE copyId = ?', id)[0] ?? 0

function isUnchanged(archive: Archive, copy: Copy): boolean {
  const now = copyById(archive, copy.id)
  return now?.size === copy.size && now.storedBytes === copy.storedBytes
}

/** At least one, since damage to a member's frame costs no content, yet stops gzip. */
function countDamage(archive: Archive, copy: Copy): number {
  return withSource(openCopy(archive, copy), (source) => {
    for (let at = 0; at < copy.size; at += BLOCK_BYTES) source.read(at, BLOCK_BYTES)
    return Math.max(1, source.damagedBytes())
  })
}

function saveLayout(archive: Archive, copy: Copy, layout: Layout): void {
  const { size, crc } = layout
  archive.run('DELETE FROM blocks WHERE copyId = ?', copy.id)
  saveBlocks(archive, copy.id, layout.blocks)
  const tailCrc = withSource(openCopy(archive, { ...copy, size }), (kept) => tailCrcOf(kept, size))
  archive.run(
    `UPDATE copies SET storedBytes = :storedBytes, crc = :crc, tailCrc = :tailCrc,
       stamp = iif(size = :size, stamp, ''), size = :size WHERE id = :id`,
    { id: copy.id, storedBytes: storedBytesOf(layout), size, crc, tailCrc },
  )
}

function saveCheck(
  archive: Archive,
  { id }: Copy,
  check: Pick<Copy, 'storedStamp' | 'checkedMs' | 'damagedBytes'>,
): void {
  archive.run(
    `UPDATE copies SET storedStamp = :storedStamp, checkedMs = :checkedMs,
       damagedBytes = :damagedBytes WHERE id = :id`,
    { ...check, id },
  )
}
