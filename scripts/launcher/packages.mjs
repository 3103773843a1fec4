import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { runInForeground } from './foreground.mjs'

/** @typedef {Record<string, { version?: string, optional?: boolean } | undefined>} Packages */

/**
 * Compares versions, not times: switching branches touches the lock file without changing it.
 * @param {string} root
 * @returns {boolean}
 */
export function arePackagesCurrent(root) {
  const record = path.join(root, 'node_modules', '.package-lock.json')
  if (!existsSync(record)) return false
  const installed = packagesIn(record)
  return Object.entries(packagesIn(path.join(root, 'package-lock.json'))).every(([name, wanted]) =>
    installed[name] ? installed[name].version === wanted?.version : name === '' || wanted?.optional,
  )
}

/**
 * @param {string} lockFile
 * @returns {Packages}
 */
function packagesIn(lockFile) {
  /** @type {unknown} */
  const lock = JSON.parse(readFileSync(lockFile, 'utf8'))
  return /** @type {{ packages: Packages }} */ (lock).packages
}

/**
 * Runs the npm that started this script. Its file needs no shell, which `npm.cmd` would.
 * @param {string[]} args
 * @param {string} cwd
 * @returns {Promise<import('./foreground.mjs').Exit>}
 */
export function runNpm(args, cwd) {
  const npm = process.env['npm_execpath']
  /** @type {import('node:child_process').SpawnOptions} */
  const options = { cwd, stdio: ['ignore', 2, 2] }
  return npm?.endsWith('npm-cli.js')
    ? runInForeground(process.execPath, [npm, ...args], options)
    : runInForeground('npm', args, options)
}
