import type { CoreOptions } from '../core'
import { clockFrom } from '../core/system/clock'
import { createLog } from '../core/system/log'
import { placesFrom } from '../core/system/places'

/** What a core needs, from this process's environment. */
export function surroundings(logName: string): CoreOptions {
  const places = placesFrom(process.env)
  // Kept in a variable, or the bundler would take the file for an asset.
  const indexerPath = '../indexer/index.mjs'
  return {
    places,
    clock: clockFrom(process.env),
    log: createLog(places, logName),
    indexerEntry: new URL(indexerPath, import.meta.url),
  }
}
