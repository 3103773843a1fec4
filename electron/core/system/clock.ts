import { BatonError } from '../../../shared/errors'
import type { Environment } from './places'

/** Milliseconds since the epoch. */
export type Clock = () => number

/** `BATON_NOW` sets the time at which the clock starts. It runs on from there. */
export function clockFrom(env: Environment): Clock {
  const start = env['BATON_NOW']
  if (!start) return Date.now
  const shiftMs = Date.parse(start) - Date.now()
  if (Number.isNaN(shiftMs)) {
    throw new BatonError('bad-input', `BATON_NOW is not an ISO 8601 time: ${start}`)
  }
  return () => Date.now() + shiftMs
}
