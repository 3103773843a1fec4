import fs from 'node:fs'
import path from 'node:path'
import { cachePath } from '../launcher/cache.js'
import { runNpm } from '../launcher/packages.js'
import { fillOnce } from './fill-once.ts'
import { say } from './programs.ts'

const VERSION = '2.1.358'
const PACKAGE = `@anthropic-ai/claude-code@${VERSION}`
const FOLDER = cachePath(`test-claude-code-${VERSION}`)
const PROGRAM = process.platform === 'win32' ? 'claude.exe' : 'claude'

/** The path of a pinned Claude Code that belongs to the tests. The user's own is never run. */
export async function agentForTests(): Promise<string> {
  await fillOnce(FOLDER, install)
  return path.join(FOLDER, PROGRAM)
}

/** The program is in a package for this platform, so no install script has to run. */
async function install(scratch: string): Promise<string> {
  say(`installing ${PACKAGE} for tests into ${FOLDER}, once`)
  const flags = ['--prefix', scratch, '--ignore-scripts', '--no-audit', '--no-fund']
  const { code } = await runNpm(['install', PACKAGE, ...flags], scratch)
  if (code !== 0) throw new Error(`npm could not install ${PACKAGE}.`)
  const scope = path.join(scratch, 'node_modules/@anthropic-ai')
  const folder = fs
    .readdirSync(scope)
    .sort()
    .map((name) => path.join(scope, name))
    .find((candidate) => fs.existsSync(path.join(candidate, PROGRAM)))
  if (folder === undefined) throw new Error(`${PACKAGE} has no program for this platform.`)
  return folder
}
