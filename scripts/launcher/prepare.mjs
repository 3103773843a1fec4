// npm runs this to build Baton when it packs it or installs it from git. It must work on any Node.
//
// For a git URL, npm runs `npm install` in a temporary clone, and then prepares that clone again to
// pack it. Under `--global` the first step inherits the flag: the clone gets no packages, and a link
// to it replaces the folder into which Baton is being installed. Both are made good here. All but
// the build can go once npm stops passing the flag on.
import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { exitLike, runInForeground } from './foreground.mjs'
import { runNpm } from './packages.mjs'

const root = path.resolve(fileURLToPath(import.meta.url), '../../..')
const vite = path.join(root, 'node_modules/vite/bin/vite.js')
const isGlobal = process.env['npm_config_global'] === 'true'
const isFirstStepInClone = process.env['_PACOTE_NO_PREPARE_'] !== undefined

/**
 * @param {string} folder
 * @param {'--include=dev' | '--omit=dev'} which
 * @returns {Promise<void>}
 */
async function installPackages(folder, which) {
  const flags = ['--global=false', '--prefix', folder, which, '--ignore-scripts', '--no-audit']
  // The first step also passes on `--include=dev`, which would outrank `--omit`.
  const exit = await runNpm(['ci', '--include=prod', ...flags], folder)
  if (exit.code !== 0) exitLike(exit)
}

/** @returns {Promise<void>} */
async function replaceLinkToClone() {
  const modules = process.platform === 'win32' ? 'node_modules' : 'lib/node_modules'
  const target = path.join(process.env['npm_config_global_prefix'] ?? '', modules, 'baton')
  if (!fs.existsSync(target) || fs.realpathSync(target) !== root) return
  fs.unlinkSync(target)
  fs.mkdirSync(target)
  for (const file of ['package.json', 'package-lock.json']) {
    fs.copyFileSync(path.join(root, file), path.join(target, file))
  }
  await installPackages(target, '--omit=dev')
}

if (isGlobal && isFirstStepInClone) {
  await replaceLinkToClone()
} else {
  if (isGlobal && !fs.existsSync(vite)) await installPackages(root, '--include=dev')
  const args = [vite, 'build', '--logLevel', 'warn']
  exitLike(await runInForeground(process.execPath, args, { cwd: root }))
}
