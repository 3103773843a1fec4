import type { Database } from '../system/database'

/** Reads in one transaction: all answers agree, and no statement has to take a lock of its own. */
export function inSnapshot<Result>([database, ...others]: Database[], read: () => Result): Result {
  if (!database) return read()
  database.run('BEGIN')
  try {
    return inSnapshot(others, read)
  } finally {
    database.run('COMMIT')
  }
}
