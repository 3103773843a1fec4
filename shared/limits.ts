import { DAY_MS, MINUTE_MS } from './time'

/** A larger file is refused as a handoff. */
export const MAX_HANDOFF_BYTES = 2 * 1024 * 1024

/** A handoff is offered unasked until it is this old. */
export const FRESH_HANDOFF_MS = 14 * DAY_MS

/** A session goes on for a moment after it has written its handoff. */
export const WRAP_UP_MS = 10 * MINUTE_MS
