import { redactAll } from './index'

export function mapStrings(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value)
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return value.map((inner) => mapStrings(inner, change))
  const entries = Object.entries(value).map(([key, inner]) => [key, mapStrings(inner, change)])
  return Object.fromEntries(entries)
}

/** A copy of plain data with the secrets in every string hidden. */
export async function redactDeep<Value>(value: Value): Promise<Value> {
  const found: string[] = []
  mapStrings(value, (text) => (found.push(text), text))
  const { texts, count } = await redactAll(found)
  let next = 0
  return count === 0 ? value : (mapStrings(value, () => texts[next++] ?? '') as Value)
}
