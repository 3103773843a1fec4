import type { SpawnOptions } from 'node:child_process'
import { existsSync } from 'node:fs'
import path from 'node:path'
import { exitLike, runInForeground } from '../launcher/foreground.js'

export const ROOT = path.resolve(import.meta.dirname, '../..')
export const BATON = path.join(ROOT, 'scripts/launcher/baton.js')
export const IS_ROOT = process.getuid?.() === 0

/** Entry files, since the links in `node_modules/.bin` need a shell on Windows. */
const TOOLS = {
  depcruise: 'dependency-cruiser/bin/dependency-cruiser.mjs',
  eslint: 'eslint/bin/eslint.js',
  'node-gyp': 'node-gyp/bin/node-gyp.js',
  playwright: '@playwright/test/cli.js',
  prettier: 'prettier/bin/prettier.cjs',
  tsc: 'typescript/bin/tsc',
  vite: 'vite/bin/vite.js',
  vitest: 'vitest/vitest.mjs',
}

export function say(message: string): void {
  process.stderr.write(`baton: ${message}\n`)
}

/** Throws unless the program succeeds. */
export async function runProgram(
  program: string,
  args: string[],
  options: SpawnOptions = {},
  name: string = program,
): Promise<void> {
  const exit = await runInForeground(program, args, options)
  if (exit.wasStopped) exitLike(exit)
  if (exit.code !== 0) throw new Error(`${name} failed with exit code ${exit.code}.`)
}

export function runTool(
  name: keyof typeof TOOLS,
  args: string[],
  options: SpawnOptions = {},
): Promise<void> {
  const entry = path.join(ROOT, 'node_modules', TOOLS[name])
  return runProgram(process.execPath, [entry, ...args], { cwd: ROOT, ...options }, name)
}

export function findOnPath(program: string): string | undefined {
  return (process.env['PATH'] ?? '')
    .split(path.delimiter)
    .map((folder) => path.join(folder, program))
    .find((file) => existsSync(file))
}
