import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { buildIfStale } from '../../../scripts/tools/build'
import { ROOT } from '../../../scripts/tools/programs'
import { electronForTests } from '../../../scripts/tools/test-electron'

const SQLITE = 'node_modules/better-sqlite3'

/** Runs once before all end-to-end tests, and tells them where Electron and the app are. */
export default async function prepare() {
  const [{ executable, bindingDir }] = await Promise.all([electronForTests(), buildIfStale()])
  const version = execFileSync(executable, ['-p', 'process.versions.electron'], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    encoding: 'utf8',
  })
  console.log(`Testing on Electron ${version.trim()} (${bindingDir ? 'stand-in' : 'official'}).`)

  const appDir = mkdtempSync(path.join(tmpdir(), 'baton-app-'))
  copyApp(appDir, bindingDir)
  process.env.BATON_TEST_ELECTRON = executable
  process.env.BATON_TEST_APP = appDir
  return () => rmSync(appDir, { recursive: true, force: true, maxRetries: 5 })
}

/** A copy can have its own entry and SQLite binding, and no later build changes it. */
function copyApp(appDir: string, bindingDir?: string) {
  const copy = (from: string, to = from) =>
    cpSync(path.resolve(ROOT, from), path.join(appDir, to), { recursive: true })
  mkdirSync(path.join(appDir, SQLITE), { recursive: true })
  for (const part of ['dist', 'resources', `${SQLITE}/package.json`, `${SQLITE}/lib`]) copy(part)
  if (bindingDir) copy(bindingDir, `${SQLITE}/build/Release`)
  else copy(`${SQLITE}/prebuilds`)

  copy('test/support/e2e/observed-main.mjs', 'observed-main.mjs')
  const manifest = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8'))
  const observed = { ...manifest, main: 'observed-main.mjs' }
  writeFileSync(path.join(appDir, 'package.json'), JSON.stringify(observed))
}
