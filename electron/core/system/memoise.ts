/** Computes once for each key, and forgets nothing: for one pass or one request. */
export function memoise<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const answers = new Map<Key, Value>()
  return (key) => {
    if (!answers.has(key)) answers.set(key, compute(key))
    return answers.get(key) as Value
  }
}
