import type { SpawnOptions } from 'node:child_process'
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { exitLike, runInForeground } from '../launcher/foreground.mjs'

export const ROOT = path.resolve(import.meta.dirname, '../..')
export const BATON = path.join(ROOT, 'scripts/launcher/baton.js')
export const IS_ROOT = process.getuid?.() === 0
/** Where the tools and commands of a test run keep their compiled code. */
export const NODE_COMPILE_CACHE = path.join(ROOT, 'node_modules/.cache/compiled')

/** Entry files, since the links in `node_modules/.bin` need a shell on Windows. */
const TOOLS = {
  depcruise: 'dependency-cruiser/bin/dependency-cruiser.mjs',
  'electron-builder': 'electron-builder/cli.js',
  'node-gyp': 'node-gyp/bin/node-gyp.js',
  oxfmt: 'oxfmt/bin/oxfmt',
  oxlint: 'oxlint/bin/oxlint',
  playwright: '@playwright/test/cli.js',
  tsc: 'typescript/bin/tsc',
  vite: 'vite/bin/vite.js',
  vitest: 'vitest/vitest.mjs',
}

export type Tool = keyof typeof TOOLS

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

export function runTool(tool: Tool, args: string[], options: SpawnOptions = {}): Promise<void> {
  return runProgram(process.execPath, [entryOf(tool), ...args], { cwd: ROOT, ...options }, tool)
}

/** Runs a tool away from the terminal. One file takes both its streams, which keeps their order. */
export async function captureTool(
  tool: Tool,
  args: string[],
): Promise<{ hasPassed: boolean; output: string }> {
  const folder = fs.mkdtempSync(path.join(tmpdir(), 'baton-output-'))
  const file = path.join(folder, tool)
  const descriptor = fs.openSync(file, 'a')
  const exit = await runInForeground(process.execPath, [entryOf(tool), ...args], {
    cwd: ROOT,
    stdio: ['ignore', descriptor, descriptor],
  })
  fs.closeSync(descriptor)
  const output = fs.readFileSync(file, 'utf8')
  fs.rmSync(folder, { recursive: true })
  if (exit.wasStopped) exitLike(exit)
  return { hasPassed: exit.code === 0, output }
}

function entryOf(tool: Tool): string {
  return path.join(ROOT, 'node_modules', TOOLS[tool])
}

export function findOnPath(program: string): string | undefined {
  const name = process.platform === 'win32' && !path.extname(program) ? `${program}.exe` : program
  return (process.env['PATH'] ?? '')
    .split(path.delimiter)
    .map((folder) => path.join(folder, name))
    .find((file) => fs.existsSync(file))
}
