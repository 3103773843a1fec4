import { existsSync } from 'node:fs'
import path from 'node:path'

/** A path in the `shared` folder beside the checkout. Throws if it is missing, so no check is skipped. */
export function sharedPath(...parts: string[]) {
  const found = path.resolve(import.meta.dirname, '../../../shared', ...parts)
  if (!existsSync(found)) throw new Error(`${found} is missing. These checks need the shared data.`)
  return found
}
