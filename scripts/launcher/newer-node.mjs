import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs'
import path from 'node:path'
import { cachePath } from './cache.mjs'
import { exitLike, runInForeground } from './foreground.mjs'
import { NEEDED_NODE } from './node-version.mjs'

const NODE_IN_PREFIX = process.platform === 'win32' ? 'node.exe' : 'bin/node'

/**
 * Runs this same command again on Node 24, and ends as that run does.
 * @returns {Promise<never>}
 */
export async function rerunOnNewerNode() {
  const prefix = cachePath('node-24')
  const node = path.join(prefix, NODE_IN_PREFIX)
  if (!existsSync(node)) install(prefix)
  return exitLike(await runInForeground(node, process.argv.slice(1)))
}

/**
 * A conda prefix cannot be moved, so it is made under a name of its own and linked once whole.
 * An install that is interrupted, or races another, then leaves no broken Node behind.
 * @param {string} prefix
 * @returns {void}
 */
function install(prefix) {
  const tooOld = `baton: Node ${process.versions.node} is too old.`
  // Windows looks in the working folder first, which may be a cloned repository.
  const cwd = path.dirname(process.execPath)
  if (spawnSync('micromamba', ['--version'], { cwd }).error) {
    fail(`${tooOld} Install Node ${NEEDED_NODE} (https://nodejs.org).`)
  }
  process.stderr.write(`${tooOld} Fetching Node 24 from conda-forge into ${prefix}, once.\n`)
  const fresh = `${prefix}.${Date.now()}-${process.pid}`
  mkdirSync(path.dirname(prefix), { recursive: true })
  const create = ['create', '--yes', '--quiet', '--prefix', fresh, '-c', 'conda-forge', 'nodejs=24']
  // Its output goes to stderr, since stdout belongs to the command.
  if (spawnSync('micromamba', create, { cwd, stdio: ['ignore', 2, 2] }).status !== 0) {
    rmSync(fresh, { recursive: true, force: true })
    fail(`baton: micromamba could not install Node 24. Install Node ${NEEDED_NODE} yourself.`)
  }
  if (existsSync(path.join(prefix, NODE_IN_PREFIX))) return rmSync(fresh, { recursive: true })
  rmSync(prefix, { recursive: true, force: true })
  symlinkSync(fresh, prefix, 'junction')
}

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  process.stderr.write(`${message}\n`)
  process.exit(1)
}
