/** The packaged app's `baton`: a script that runs the command on the app's own Electron. */
import { app } from 'electron'
import { mkdir, writeFile } from 'node:fs/promises'
import { lstatSync } from 'node:fs'
import path from 'node:path'
import { BatonError } from '../../../shared/errors'
import type { DesktopState } from '../../../shared/models/desktop'
import { readSmallFile } from '../../core/system/files'
import { ownCommand, refuseUnlessLasting } from '../../core/system/own-command'
import type { Places } from '../../core/system/places'
import { findProgram, thisMachine } from '../../core/system/programs'
import { commandScripts, SCRIPT_SIGNATURE } from './command-scripts'

function scriptsIn({ commandDir }: Places): { file: string; text: string }[] {
  const scripts = commandScripts(ownCommand(), process)
  return scripts.map(({ name, text }) => ({ file: path.join(commandDir, name), text }))
}

export async function commandState(places: Places): Promise<DesktopState['command']> {
  const scripts = scriptsIn(places)
  const [first] = scripts
  if (!app.isPackaged || !first) return null
  return {
    path: first.file,
    isInstalled: scripts.every(({ file, text }) => readSmallFile(file) === text),
    isOnPath: findProgram('baton', await thisMachine()) === first.file,
  }
}

export async function installCommand(places: Places): Promise<void> {
  refuseUnlessLasting(ownCommand())
  const scripts = scriptsIn(places)
  for (const { file } of scripts) {
    const isTaken = lstatSync(file, { throwIfNoEntry: false }) !== undefined
    if (!isTaken || readSmallFile(file)?.includes(SCRIPT_SIGNATURE)) continue
    const message = `${file} is not this app's, so it was left as it is.`
    throw new BatonError('refused', message, { path: file })
  }
  await mkdir(places.commandDir, { recursive: true })
  for (const { file, text } of scripts) await writeFile(file, text, { mode: 0o755 })
}
