import { homedir } from 'node:os'
import path from 'node:path'

/**
 * Where downloaded tools are kept. All checkouts of one user share it, whatever `BATON_HOME` is.
 * @param {string} name
 * @returns {string}
 */
export function cachePath(name) {
  return path.join(process.env['XDG_CACHE_HOME'] || path.join(homedir(), '.cache'), 'baton', name)
}
