import { execFile } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { ROOT, say } from './programs.ts'

const PACKAGE_DIR = path.join(ROOT, 'node_modules/electron')

export type Download = { executable: string } | { failure: string }

/** Loading the `electron` package would also say this, but would start a download to do so. */
export function installedElectron(packageDir: string = PACKAGE_DIR): string | undefined {
  const pointer = path.join(packageDir, 'path.txt')
  if (!existsSync(pointer)) return undefined
  const executable = path.join(packageDir, 'dist', readFileSync(pointer, 'utf8'))
  return existsSync(executable) ? executable : undefined
}

/** The official binary, downloaded by its package's own script if it is not there yet. */
export async function downloadElectron(packageDir: string = PACKAGE_DIR): Promise<Download> {
  const installed = installedElectron(packageDir)
  if (installed) return { executable: installed }
  say('downloading Electron, once')
  const complaint = await new Promise<string>((resolve) => {
    const script = path.join(packageDir, 'install.js')
    execFile(process.execPath, [script], (_error, _stdout, stderr) => resolve(stderr))
  })
  const executable = installedElectron(packageDir)
  if (executable) return { executable }
  const cause = /^\w*Error: (.+)/m.exec(complaint)?.[1] ?? 'its installer left no program'
  return { failure: `Electron could not be downloaded (${cause})` }
}
