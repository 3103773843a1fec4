/** Gives the kept answer while the stamp is the same. A null stamp means that nothing can be kept. */
export type StampedCache<Value> = (
  key: string,
  stamp: string | null,
  compute: () => Promise<Value>,
) => Promise<Value>

/** Callers that ask at the same time share one computation. The least recently used answer goes first. */
export function createStampedCache<Value>(capacity: number): StampedCache<Value> {
  const entries = new Map<string, { stamp: string; value: Promise<Value> }>()
  return async (key, stamp, compute) => {
    const kept = entries.get(key)
    entries.delete(key)
    if (stamp === null) return compute()
    const entry = kept?.stamp === stamp ? kept : { stamp, value: compute() }
    entries.set(key, entry)
    const [oldest = key] = entries.keys()
    if (entries.size > capacity) entries.delete(oldest)
    try {
      return await entry.value
    } catch (error) {
      if (entries.get(key) === entry) entries.delete(key)
      throw error
    }
  }
}
