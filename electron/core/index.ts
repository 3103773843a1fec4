import type { Caller, CoreCallName } from '../../shared/contract'
import { BatonError } from '../../shared/errors'
import type { CoreEvent } from '../../shared/events'
import type { Clock } from './system/clock'
import type { Log } from './system/log'
import type { Places } from './system/places'

export interface CoreOptions {
  places: Places
  clock: Clock
  log: Log
  /** The built `electron/indexer` entry. With it, long indexing runs on a thread of its own. */
  indexerEntry?: URL
}

export interface Core {
  /** Checks the input, and rejects with a `BatonError`. */
  call: Caller<CoreCallName>
  subscribe: (listener: (event: CoreEvent) => void) => () => void
  /** Keeps mirror and archive up to date in the background, until `close`. */
  watch: () => void
  close: () => Promise<void>
}

export function createCore(_options: CoreOptions): Core {
  return {
    call: (name) => Promise.reject(new BatonError('unavailable', `${name} has no handler yet.`)),
    subscribe: () => () => undefined,
    watch: () => undefined,
    close: () => Promise.resolve(),
  }
}
