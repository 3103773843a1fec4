// Teammates write the memory repository, links included, so its paths are followed only inside it.
import { lstatSync, readdirSync } from 'node:fs'
import path from 'node:path'
import { BatonError } from '../../../../shared/errors'
import { MAX_HANDOFF_BYTES } from '../../../../shared/limits'
import { openFile, withSource } from '../../system/byte-source'
import { realPathOrNull } from '../../system/canonical-path'
import { fileError, isGone, relativeInside } from '../../system/files'

/** The full path of a file in `memory/`, which need not exist. */
export function inMemory(memory: string, relativePath: string): string {
  const file = path.join(memory, relativePath)
  let existing = file
  while (!lstatSync(existing, { throwIfNoEntry: false })) existing = path.dirname(existing)
  const real = realPathOrNull(existing)
  const inner = real === null ? null : relativeInside(realPathOrNull(memory) ?? memory, real)
  if (inner !== null && !/(?:^|\/)\.git(?:\/|$)/i.test(inner)) return file
  throw new BatonError('refused', `${file} leads out of the memory repository.`, { path: file })
}

/** Null if the file is not there. */
export function readMemoryBytes(
  memory: string,
  relativePath: string,
  maxBytes: number = MAX_HANDOFF_BYTES,
): Buffer | null {
  const file = path.join(memory, relativePath)
  try {
    return withSource(openFile(inMemory(memory, relativePath)), ({ size, read }) => {
      if (size > maxBytes) throw new Error(`it is over ${maxBytes / 2 ** 20} MB`)
      return read(0, size)
    })
  } catch (cause) {
    if (isGone(cause)) return null
    if (cause instanceof BatonError) throw cause
    throw fileError('read', file, cause)
  }
}

/** Empty for a folder that is not there. */
export function namesInMemory(memory: string, relativeFolder: string): string[] {
  try {
    return readdirSync(inMemory(memory, relativeFolder))
  } catch (error) {
    if (isGone(error)) return []
    throw error
  }
}

/** The folders that hold handoffs, from `memory/`, newest first. */
export function handoffFoldersOf(memory: string): string[] {
  const months = namesInMemory(memory, 'handoffs').filter((name) => /^\d{4}-\d\d$/.test(name))
  return [
    ...months
      .sort()
      .reverse()
      .map((month) => `handoffs/${month}`),
    'handoffs',
  ]
}

/** All that lies in those folders, from `memory/`. */
export const handoffFilesIn = (memory: string): string[] =>
  handoffFoldersOf(memory).flatMap((folder) =>
    namesInMemory(memory, folder).map((name) => `${folder}/${name}`),
  )
