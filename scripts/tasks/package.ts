import { build } from '../tools/build.ts'
import { downloadElectron } from '../tools/official-electron.ts'
import { runTool } from '../tools/programs.ts'

/** Builds the installers for this system into `release/`. Arguments go to electron-builder. */
export async function run(args: string[]): Promise<void> {
  const electron = await downloadElectron()
  if ('failure' in electron) {
    throw new Error(`${electron.failure}. A package is only ever built on the official Electron.`)
  }
  await build()
  await runTool('electron-builder', ['--publish', 'never', ...args])
}
