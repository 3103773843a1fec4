import { randomUUID } from 'node:crypto'
import { existsSync, rmSync, truncateSync } from 'node:fs'
import path from 'node:path'
import { backUpDatabase } from '../archive/backups'
import { mendingFolder } from '../archive/check-copy'
import { setAsidePath } from '../archive/restore-database'
import { owedScrubs } from '../archive/record-kinds'
import type { Context } from '../context'
import { holdingLock, tryLock } from '../system/lock'
import { runJob } from './jobs'

/** Held during a backup or an import. */
export const transferLockPath = ({ places }: Context): string =>
  path.join(places.archiveDir, 'transfer.lock')

/** Where an import keeps the other archive's database meanwhile. */
export const importingFolder = ({ places }: Context): string =>
  path.join(places.archiveDir, 'importing')

/** A search often quotes a session, so these go whenever anything is forgotten. */
export const recentSearchesPath = ({ places }: Context): string =>
  path.join(path.dirname(places.mirrorPath), 'recent-searches.json')

/** Call it in the write that removes text from the archive. */
export function oweScrub({ archive }: Context): void {
  owedScrubs.put(archive, randomUUID(), true)
}

/** Leaves no trace of what was removed, in either database or in the backups beside the archive's. */
export function scrub(context: Context): Promise<void> {
  context.changed('sessions', 'handoffs', 'projects', 'commits', 'settings', 'status')
  return alone(context, () => rewriteDatabases(context))
}

export async function finishScrub(context: Context): Promise<void> {
  const isOwed = (): boolean => owedScrubs.all(context.archive).size > 0
  if (!isOwed()) return
  await alone(context, async () => {
    if (isOwed()) await rewriteDatabases(context)
  })
}

/** A second `VACUUM` gives up waiting for the first. */
function alone({ places, signal }: Context, work: () => Promise<void>): Promise<void> {
  return holdingLock(`${places.mirrorPath}.scrub.lock`, signal, work)
}

async function rewriteDatabases(context: Context): Promise<void> {
  const { archive } = context
  const owed = [...owedScrubs.all(archive).keys()]
  const quoting = [context.places.trayRowsPath, recentSearchesPath(context)]
  for (const leftover of [...quoting, mendingFolder(archive)])
    rmSync(leftover, { recursive: true, force: true })
  // Emptied, since the notice of a restore stands for as long as this file does.
  if (existsSync(setAsidePath(archive.path))) truncateSync(setAsidePath(archive.path))
  removeKilledImport(context)
  await backUpDatabase(archive, 'only', context.signal)
  archive.exec('VACUUM')
  await archive.truncateLog()
  await runJob(context, { name: 'scrub' })
  await archive.write(() => owed.forEach((key) => owedScrubs.remove(archive, key)))
}

function removeKilledImport(context: Context): void {
  const release = existsSync(importingFolder(context)) ? tryLock(transferLockPath(context)) : null
  if (!release) return
  rmSync(importingFolder(context), { recursive: true, force: true })
  release()
}
