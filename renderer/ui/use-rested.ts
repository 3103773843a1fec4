import { useEffect, useState } from 'react'

/** The value once it has stayed the same for a while, and `first` until then. */
export function useRested<Value>(value: Value, restMs: number, first: Value = value): Value {
  const [rested, setRested] = useState(first)
  useEffect(() => {
    const timer = setTimeout(() => setRested(value), restMs)
    return () => clearTimeout(timer)
  }, [value, restMs])
  return rested
}
