import { mkdir, mkdtemp, readdir, realpath, rm } from 'node:fs/promises'
import path from 'node:path'
import { BatonError, messageOf } from '../../shared/errors'
import type { Places } from '../core/system/places'
import { isPidInUse } from '../core/system/processes'

/** Makes a fresh sample home. Its name holds our pid, as the app and `serve` may each have one. */
export async function makeSampleHome(places: Places, nowMs: number): Promise<string> {
  const parent = path.join(places.dataDir, 'samples')
  try {
    await mkdir(parent, { recursive: true, mode: 0o700 })
    for (const name of await readdir(parent)) {
      if (!isPidInUse(parseInt(name))) await removeSampleHome(path.join(parent, name))
    }
    const home = await realpath(await mkdtemp(path.join(parent, `${process.pid}-`)))
    const { createDemoHome } = await import('../core/demo')
    await createDemoHome(home, nowMs)
    return home
  } catch (cause) {
    const message = `Cannot make the sample home in ${parent}: ${messageOf(cause)}`
    throw new BatonError('unwritable', message, { path: parent, cause })
  }
}

export function removeSampleHome(home: string): Promise<void> {
  return rm(home, { recursive: true, force: true, maxRetries: 3 })
}
