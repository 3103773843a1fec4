/** The programs and libraries that tests need on Linux, and the Debian packages that have them. */
import { spawnSync } from 'node:child_process'
import { findOnPath, IS_ROOT, runProgram, say } from './programs.ts'

/** Maps a program, or a library's file name, to its package. */
export type Needs = Record<string, string>

export const GIT: Needs = { git: 'git', ps: 'procps' }

/** It builds no browser window around each page, and so is much quicker than the whole Chromium. */
const HEADLESS_SHELL = 'chromium-headless-shell'

export function findChromium(): string | undefined {
  return process.env['BATON_CHROMIUM'] ?? findOnPath(HEADLESS_SHELL) ?? findOnPath('chromium')
}

export const BROWSER: Needs = findChromium() ? {} : { [HEADLESS_SHELL]: HEADLESS_SHELL }

export const DESKTOP: Needs = {
  Xvfb: 'xvfb',
  'dbus-daemon': 'dbus-daemon',
  openbox: 'openbox',
  trayer: 'trayer',
  xdotool: 'xdotool',
  xclip: 'xclip',
  xterm: 'xterm',
  'libgtk-3.so.0': 'libgtk-3-0',
  'libnss3.so': 'libnss3',
  'libasound.so.2': 'libasound2',
  'libgbm.so.1': 'libgbm1',
  'libXss.so.1': 'libxss1',
  'libXtst.so.6': 'libxtst6',
  'libnotify.so.4': 'libnotify4',
}

export const COMPILER: Needs = { unzip: 'unzip', make: 'make', 'g++': 'g++', python3: 'python3' }

/** Installs what is missing where that is possible, and otherwise throws with the names. */
export async function requireSystemPackages(needs: Needs): Promise<void> {
  if (process.platform !== 'linux') return
  const missing = missingPackages(needs)
  if (missing.length === 0) return
  const names = missing.join(' ')
  if (!IS_ROOT || !findOnPath('apt-get')) {
    throw new Error(`The tests need more system packages. On Debian: sudo apt-get install ${names}`)
  }
  say(`installing ${names}`)
  await aptGet('update')
  await aptGet('install', '--yes', ...missing)
}

function missingPackages(needs: Needs): string[] {
  const listing = spawnSync(findOnPath('ldconfig') ?? '/sbin/ldconfig', ['-p'])
  const libraries = new Set(listing.error ? [] : listing.stdout.toString().split(/\s+/))
  return Object.entries(needs)
    .filter(([name]) => !libraries.has(name) && !findOnPath(name))
    .map(([, debianPackage]) => debianPackage)
}

function aptGet(...args: string[]): Promise<void> {
  return runProgram('apt-get', ['-qq', '-o', 'DPkg::Lock::Timeout=300', ...args], {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  })
}
