import fs from 'node:fs'
import path from 'node:path'
import { cachePath } from '../launcher/cache.mjs'
import { runNpm } from '../launcher/packages.mjs'
import { fillOnce } from './fill-once.ts'
import { say } from './programs.ts'

/** Each program is in a package for this platform, so no install script has to run. */
const PINNED = {
  claude: {
    scope: '@anthropic-ai',
    name: 'claude-code',
    version: '2.1.358',
    folderInPackage: '.',
    program: 'claude',
  },
  codex: {
    scope: '@openai',
    name: 'codex',
    version: '0.177.3',
    folderInPackage: 'vendor',
    program: 'bin/codex',
  },
}

type Pinned = (typeof PINNED)[keyof typeof PINNED]

const ENDING = process.platform === 'win32' ? '.exe' : ''

/** The path of a pinned agent that belongs to the tests. The user's own is never run. */
export async function agentForTests(agent: keyof typeof PINNED): Promise<string> {
  const pinned = PINNED[agent]
  const folder = cachePath(`test-${pinned.name}-${pinned.version}`)
  await fillOnce(folder, (scratch) => install(pinned, folder, scratch))
  return path.join(folder, pinned.program + ENDING)
}

async function install(pinned: Pinned, target: string, scratch: string): Promise<string> {
  const spec = `${pinned.scope}/${pinned.name}@${pinned.version}`
  say(`installing ${spec} for tests into ${target}, once`)
  const flags = ['--prefix', scratch, '--ignore-scripts', '--no-audit', '--no-fund']
  const { code } = await runNpm(['install', spec, ...flags], scratch)
  if (code !== 0) throw new Error(`npm could not install ${spec}.`)
  const folder = foldersIn(path.join(scratch, 'node_modules', pinned.scope))
    .flatMap((installed) =>
      pinned.folderInPackage === '.'
        ? installed
        : foldersIn(path.join(installed, pinned.folderInPackage)),
    )
    .find((candidate) => fs.existsSync(path.join(candidate, pinned.program + ENDING)))
  if (folder === undefined) throw new Error(`${spec} has no program for this platform.`)
  return folder
}

function foldersIn(folder: string): string[] {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder) : []
  return names.sort().map((name) => path.join(folder, name))
}
