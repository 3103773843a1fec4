import { randomUUID } from 'node:crypto'
import { rmSync } from 'node:fs'
import { owedScrubs } from '../archive/record-kinds'
import type { Context } from '../context'
import { waitForLock } from '../system/lock'
import { runJob } from './jobs'

/** Call it in the write that removes text from the archive. */
export function oweScrub({ archive }: Context): void {
  owedScrubs.put(archive, randomUUID(), true)
}

/** Leaves no trace of what was removed, in either database. */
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
async function alone({ places, signal }: Context, work: () => Promise<void>): Promise<void> {
  const release = await waitForLock(`${places.mirrorPath}.scrub.lock`, signal)
  await work().finally(release)
}

async function rewriteDatabases(context: Context): Promise<void> {
  const { archive } = context
  const owed = [...owedScrubs.all(archive).keys()]
  rmSync(context.places.trayRowsPath, { force: true })
  archive.exec('VACUUM')
  await archive.truncateLog()
  await runJob(context, { name: 'scrub' })
  await archive.write(() => owed.forEach((key) => owedScrubs.remove(archive, key)))
}
