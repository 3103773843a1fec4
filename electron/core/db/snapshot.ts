import { tryOrNull } from '../../../shared/errors'
import type { Database } from '../system/database'

/**
 * Reads in one transaction: all answers agree, and no statement has to take a lock of its own. It
 * ends when `read` returns, so it covers an async function only up to its first wait.
 */
export function inSnapshot<Result>([database, ...others]: Database[], read: () => Result): Result {
  if (!database) return read()
  database.run('BEGIN')
  try {
    return inSnapshot(others, read)
  } finally {
    // It fails only after a read has, and must not take the place of that error or its promise.
    tryOrNull(() => database.run('COMMIT'))
  }
}
