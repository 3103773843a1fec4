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
import { findProgram, shellQuote, thisMachine } from '../../core/system/programs'

const SIGNATURE = 'Written by the Baton app.'
const IS_WINDOWS = process.platform === 'win32'

const fileIn = ({ commandDir }: Places): string =>
  path.join(commandDir, IS_WINDOWS ? 'baton.cmd' : 'baton')

export async function commandState(places: Places): Promise<DesktopState['command']> {
  if (!app.isPackaged) return null
  const file = fileIn(places)
  return {
    path: file,
    isInstalled: readSmallFile(file) === script(),
    isOnPath: findProgram('baton', await thisMachine()) === file,
  }
}

export async function installCommand(places: Places): Promise<void> {
  const file = fileIn(places)
  refuseUnlessLasting(ownCommand())
  const isTaken = lstatSync(file, { throwIfNoEntry: false }) !== undefined
  if (isTaken && !readSmallFile(file)?.includes(SIGNATURE)) {
    throw new BatonError('refused', `${file} is not this app's, so it was left as it is.`, {
      path: file,
    })
  }
  await mkdir(places.commandDir, { recursive: true })
  await writeFile(file, script(), { mode: 0o755 })
}

function script(): string {
  const { program, entry } = ownCommand()
  const command = [program, entry]
  if (!IS_WINDOWS) {
    return `#!/bin/sh\n# ${SIGNATURE}\nELECTRON_RUN_AS_NODE=1 exec ${shellQuote(command)} "$@"\n`
  }
  const lines = ['@echo off', `rem ${SIGNATURE}`, 'setlocal', 'set ELECTRON_RUN_AS_NODE=1']
  return [...lines, `${command.map(batchWord).join(' ')} %*`, ''].join('\r\n')
}

/** A batch file is read in the console's code page, which may lack letters of the user's name. */
function batchWord(file: string): string {
  const appData = process.env['LOCALAPPDATA']
  const isInside = appData !== undefined && file.startsWith(appData + path.sep)
  const rest = (isInside ? file.slice(appData.length) : file).replaceAll('%', '%%')
  return `"${isInside ? '%LOCALAPPDATA%' : ''}${rest}"`
}
