import { mkdirSync } from 'node:fs'
import path from 'node:path'
import electronLog from 'electron-log/node'
import { hideSecrets } from '../secrets'

export type WriteLine = (level: 'info' | 'error', line: string) => Promise<void>

const MAX_LOG_BYTES = 1024 * 1024

/** Writes to `<name>.log`, which rotates once. Secrets that a line quotes are hidden. */
export function openLogFile(logDir: string, name: string): WriteLine {
  mkdirSync(logDir, { recursive: true, mode: 0o700 })
  const logger = electronLog.create({ logId: path.join(logDir, name) })
  // The console transport writes to stdout, which belongs to JSON and MCP.
  logger.transports.console.level = false
  logger.transports.file.resolvePathFn = (): string => path.join(logDir, `${name}.log`)
  logger.transports.file.maxSize = MAX_LOG_BYTES
  logger.transports.file.writeOptions = { flag: 'a', mode: 0o600, encoding: 'utf8' }
  return async (level, line) => logger[level](await hideSecrets(line, []))
}
