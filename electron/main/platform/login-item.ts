import { app } from 'electron'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Places } from '../../core/system/places'
import type { Command } from '../../core/system/programs'
import { bundlePath } from '../../host/bundle'
import { keep, recall } from '../kept-state'
import { autostartEntry, systemLoginItem } from './autostart-entry'
import { APP_ICON, APP_ID } from './desktop'

/** macOS passes a login item no arguments, so `--hidden` cannot say this. */
export function wasOpenedAtLogin(): boolean {
  return process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin
}

/** Acts only on a change, so that an item which the user removed in the system stays removed. */
export function setStartAtLogin(isWanted: boolean, places: Places): void {
  const command = loginCommand()
  const wanted = isWanted ? command : null
  if (isDeepStrictEqual(recall('login-item'), wanted)) return
  if (process.platform === 'linux') setAutostartFile(wanted, places)
  else setSystemItem(isWanted, command)
  keep('login-item', wanted)
}

function loginCommand(): Command {
  if (!app.isPackaged) return [process.execPath, bundlePath('.'), '--hidden']
  // An AppImage is mounted somewhere else at each start.
  return [process.env['APPIMAGE'] ?? process.execPath, '--hidden']
}

function setAutostartFile(command: Command | null, { autostartDir }: Places): void {
  const file = path.join(autostartDir, `${APP_ID}.desktop`)
  if (!command) return rmSync(file, { force: true })
  mkdirSync(autostartDir, { recursive: true })
  writeFileSync(file, autostartEntry(command, app.isPackaged ? 'baton-app' : APP_ICON))
}

function setSystemItem(openAtLogin: boolean, command: Command): void {
  if (process.env['BATON_HOME']) {
    throw new Error('With BATON_HOME set, Baton leaves the login items of the system alone.')
  }
  if (process.platform === 'darwin' && !app.isPackaged) {
    throw new Error('On macOS, only the packaged app can start at login.')
  }
  const item = systemLoginItem(command)
  app.setLoginItemSettings({ ...item, openAtLogin })
  if (app.getLoginItemSettings(item).openAtLogin !== openAtLogin) {
    throw new Error('The system did not take the change. Look at its own list of login items.')
  }
}
