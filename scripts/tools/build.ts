import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { ROOT, runTool } from './programs.ts'

export const SOURCE_FOLDERS = ['electron', 'renderer', 'shared']
const OTHER_INPUTS = ['package.json', 'package-lock.json', 'vite.config.ts', 'tsconfig.base.json']
/** Says which sources `dist` was built from. */
const STAMP = path.join(ROOT, 'dist/.stamp')

export async function build(): Promise<void> {
  const stamp = sourceStamp()
  markBuildStale()
  // Stdout stays free for what runs next, such as the address that `baton serve` prints.
  await runTool('vite', ['build', '--logLevel', 'warn'], {
    stdio: ['ignore', 2, 2],
    // A test runner sets this to `test`, which would bundle React's development build.
    env: { ...process.env, NODE_ENV: 'production' },
  })
  fs.writeFileSync(STAMP, stamp)
}

export async function buildIfStale(): Promise<void> {
  if (!fs.existsSync(STAMP) || fs.readFileSync(STAMP, 'utf8') !== sourceStamp()) await build()
}

export function markBuildStale(): void {
  fs.rmSync(STAMP, { force: true })
}

function sourceStamp(): string {
  const sources = SOURCE_FOLDERS.flatMap((folder) =>
    fs
      .readdirSync(path.join(ROOT, folder), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && !/\.test\.tsx?$|\.tsbuildinfo$/.test(entry.name))
      .map((entry) => path.join(entry.parentPath, entry.name)),
  )
  const hash = createHash('sha256')
  for (const file of [...sources.sort(), ...OTHER_INPUTS.map((name) => path.join(ROOT, name))]) {
    hash.update(`${path.relative(ROOT, file)}\0`).update(fs.readFileSync(file))
  }
  return hash.digest('hex')
}
