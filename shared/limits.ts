/** A larger file is refused as a handoff. */
export const MAX_HANDOFF_BYTES = 2 * 1024 * 1024
