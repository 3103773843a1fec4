import QuickLRU from 'quick-lru'

/** Gives the kept answer while the stamp is the same. A null stamp means that nothing can be kept. */
export type StampedCache<Value> = (
  key: string,
  stamp: string | null,
  compute: () => Promise<Value>,
) => Promise<Value>

/** Callers that ask at the same time share one computation. Answers that are not used make room for others. */
export function createStampedCache<Value>(capacity: number): StampedCache<Value> {
  const entries = new QuickLRU<string, { stamp: string; value: Promise<Value> }>({
    maxSize: capacity,
  })
  return async (key, stamp, compute) => {
    if (stamp === null) return compute()
    const kept = entries.get(key)
    const entry = kept?.stamp === stamp ? kept : { stamp, value: compute() }
    entries.set(key, entry)
    try {
      return await entry.value
    } catch (error) {
      if (entries.get(key) === entry) entries.delete(key)
      throw error
    }
  }
}
