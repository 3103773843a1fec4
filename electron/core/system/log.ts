import { format } from 'node:util'
import type { WriteLine } from './log-file'
import type { Places } from './places'

/** Log paths and causes, never conversation text. */
export interface Log {
  info: (message: string) => void
  error: (message: string, cause?: unknown) => void
}

/** The file's writer loads on first use, to keep start-up short. */
export function createLog({ logDir }: Places, name: string): Log {
  let opened: Promise<WriteLine> | undefined
  let written = Promise.resolve()
  const write = (level: keyof Log, line: string): void => {
    const opening = (opened ??= import('./log-file').then((file) => file.openLogFile(logDir, name)))
    written = Promise.all([opening, written])
      .then(([writeLine]) => writeLine(level, line))
      .catch((error: unknown) => {
        process.stderr.write(`baton: cannot write a log in ${logDir}: ${String(error)}\n`)
      })
  }
  return {
    info: (message) => write('info', message),
    error: (message, cause) => write('error', format('%s', message, cause ?? '')),
  }
}
