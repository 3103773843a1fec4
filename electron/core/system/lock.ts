import { setTimeout } from 'node:timers/promises'
import { openDatabase } from './database'

export type Release = () => void

const RETRY_MS = 100

/** A lock between processes, which the system frees when its holder dies. Null when it is held. */
export function tryLock(file: string): Release | null {
  const database = openDatabase(file)
  if (database.tryBegin()) return database.close
  database.close()
  return null
}

/** Blocks the thread while it waits. For opening only. */
export function lockNow(file: string): Release {
  const database = openDatabase(file)
  database.exec('BEGIN IMMEDIATE')
  return database.close
}

export async function waitForLock(file: string, signal: AbortSignal): Promise<Release> {
  for (;;) {
    const release = tryLock(file)
    if (release) return release
    await setTimeout(RETRY_MS, null, { signal })
  }
}

export async function holdingLock<Result>(
  file: string,
  signal: AbortSignal,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  const release = await waitForLock(file, signal)
  try {
    return await work()
  } finally {
    release()
  }
}
