// Stands in front of the npm scripts: `run.mjs NAME ARGS…` gets a new enough Node, installs the
// packages if need be, and then runs `../tasks/NAME.ts`.
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { exitLike } from './foreground.mjs'
import { rerunOnNewerNode } from './newer-node.mjs'
import { isNewEnough } from './node-version.mjs'
import { arePackagesCurrent, runNpm } from './packages.mjs'

if (!isNewEnough(process.versions.node)) await rerunOnNewerNode()

const root = fileURLToPath(new URL('../..', import.meta.url))
const [name, ...args] = process.argv.slice(2)
process.chdir(root)
// Tools that start `node` by name must get this one.
process.env['PATH'] = [path.dirname(process.execPath), process.env['PATH']].join(path.delimiter)

if (!arePackagesCurrent(root)) {
  process.stderr.write('baton: installing packages\n')
  // No package needs an install script, and the task builds for itself.
  const flags = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']
  const exit = await runNpm(['ci', ...flags], root)
  if (exit.code !== 0) exitLike(exit)
}

try {
  /** @type {unknown} */
  const task = await import(`../tasks/${String(name)}.ts`)
  await /** @type {{ run: (args: string[]) => Promise<void> }} */ (task).run(args)
} catch (error) {
  process.stderr.write(`baton: ${error instanceof Error ? error.message : String(error)}\n`)
  process.exitCode = 1
}
