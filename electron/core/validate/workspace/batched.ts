import { setImmediate } from 'node:timers/promises'
import memoize from 'memoize'

/**
 * Gathers the keys that are asked for while a load runs into the next load. Claims can then be
 * checked one by one, and still start git only a few times.
 */
export function batched<Value>(
  load: (keys: string[]) => Promise<Map<string, Value>>,
): (key: string) => Promise<Value | undefined> {
  let gathering: { keys: string[]; loaded: Promise<Map<string, Value>> } | null = null
  let previous: Promise<unknown> = Promise.resolve()
  return memoize(async (key: string) => {
    if (!gathering) {
      const keys: string[] = []
      const loaded = Promise.allSettled([previous, setImmediate()]).then(() => {
        gathering = null
        return load(keys)
      })
      gathering = { keys, loaded }
      previous = loaded
    }
    gathering.keys.push(key)
    return (await gathering.loaded).get(key)
  })
}
