import { app, dialog } from 'electron'
import { mkdirSync } from 'node:fs'
import path from 'node:path'
import { messageOf } from '../../shared/errors'
import { createLog } from '../core/system/log'
import { placesFrom } from '../core/system/places'
import { type Launch, startApp } from './app'
import { registerPageScheme } from './window/page-session'

const places = placesFrom(process.env)
const log = createLog(places, 'main')
const launch: Launch = {
  isHidden: process.argv.includes('--hidden'),
  isDemo: process.argv.includes('--demo'),
}

async function start(): Promise<void> {
  const userData = path.join(places.dataDir, 'electron')
  mkdirSync(userData, { recursive: true, mode: 0o700 })
  app.setName('Baton')
  // The lock follows this folder, so each home has its own single instance.
  app.setPath('userData', userData)
  if (!app.requestSingleInstanceLock(launch)) {
    process.stderr.write('Baton is already running.\n')
    app.exit()
    return
  }
  registerPageScheme()
  await app.whenReady()
  startApp(launch, places, log)
}

process.on('unhandledRejection', (error) => log.error('Unhandled rejection', error))

// A top-level await would keep Electron from ever becoming ready.
start().catch((error: unknown) => {
  dialog.showErrorBox('Baton cannot start', messageOf(error))
  app.exit(1)
})
