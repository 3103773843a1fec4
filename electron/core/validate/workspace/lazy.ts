import { setImmediate } from 'node:timers/promises'

/** Computes on first use. */
export function once<Value>(compute: () => Value): () => Value {
  let kept: { value: Value } | undefined
  return () => (kept ??= { value: compute() }).value
}

/** Computes once for each key. */
export function oncePerKey<Value>(compute: (key: string) => Value): (key: string) => Value {
  const kept = new Map<string, { value: Value }>()
  return (key) => {
    const entry = kept.get(key) ?? { value: compute(key) }
    kept.set(key, entry)
    return entry.value
  }
}

/**
 * Gathers the keys that are asked for while a load runs into the next load. Claims can then be
 * checked one by one, and still start git only a few times.
 */
export function batched<Value>(
  load: (keys: string[]) => Promise<Map<string, Value>>,
): (key: string) => Promise<Value | undefined> {
  let gathering: { keys: string[]; loaded: Promise<Map<string, Value>> } | null = null
  let previous: Promise<unknown> = Promise.resolve()
  return oncePerKey(async (key) => {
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
