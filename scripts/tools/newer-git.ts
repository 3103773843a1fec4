/** A git that can make reftable repositories, which came with 2.45. */
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import path from 'node:path'
import { cachePath } from '../launcher/cache.mjs'
import { findOnPath, runProgram, say } from './programs.ts'

const PREFIX = cachePath('git')
const FETCHED_GIT = path.join(PREFIX, 'bin', 'git')

/** The system's git if it is new enough, else the one that `requireNewerGit` fetched. */
export function newerGit(): string {
  const version = execFileSync('git', ['version'], { encoding: 'utf8' })
  const [major = 0, minor = 0] = version.match(/\d+/g)?.map(Number) ?? []
  return ((major > 2 || minor >= 45) && findOnPath('git')) || FETCHED_GIT
}

export async function requireNewerGit(): Promise<void> {
  if (existsSync(newerGit())) return
  if (!findOnPath('micromamba'))
    throw new Error('The tests need git 2.45 or later, or micromamba to fetch it.')
  say(`fetching git from conda-forge into ${PREFIX}, once`)
  const create = [
    'create',
    '--yes',
    '--quiet',
    '--prefix',
    PREFIX,
    '-c',
    'conda-forge',
    'git>=2.45',
  ]
  await runProgram('micromamba', create)
}
