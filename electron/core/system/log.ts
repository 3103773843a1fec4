import { mkdirSync } from 'node:fs'
import path from 'node:path'
import type { Places } from './places'

/** Log paths and causes, never conversation text. */
export interface Log {
  info: (message: string) => void
  error: (message: string, cause?: unknown) => void
}

const MAX_LOG_BYTES = 1024 * 1024

/** Writes to `<name>.log`, which rotates once. The logger loads on first use, to keep start-up short. */
export function createLog(places: Places, name: string): Log {
  let opened: Promise<Log> | undefined
  const write = (use: (log: Log) => void): void => {
    opened ??= openLog(places, name)
    opened.then(use, (error: unknown) => {
      process.stderr.write(`baton: cannot write a log in ${places.logDir}: ${String(error)}\n`)
    })
  }
  return {
    info: (message) => write((log) => log.info(message)),
    error: (message, cause) => write((log) => log.error(message, cause ?? '')),
  }
}

async function openLog(places: Places, name: string): Promise<Log> {
  const { default: electronLog } = await import('electron-log/node')
  mkdirSync(places.logDir, { recursive: true, mode: 0o700 })
  const logger = electronLog.create({ logId: path.join(places.logDir, name) })
  // The console transport writes to stdout, which belongs to JSON and MCP.
  logger.transports.console.level = false
  logger.transports.file.resolvePathFn = (): string => path.join(places.logDir, `${name}.log`)
  logger.transports.file.maxSize = MAX_LOG_BYTES
  logger.transports.file.writeOptions = { flag: 'a', mode: 0o600, encoding: 'utf8' }
  return logger
}
