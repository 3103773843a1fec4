import { stripVTControlCharacters } from 'node:util'
import { BatonError } from '../../../shared/errors'

/** Controls other than tab and newline, and the marks that reorder text. */
const UNSAFE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu

/** Text from a file, with nothing left in it that a terminal would act on. */
export function harmless(text: string): string {
  return stripVTControlCharacters(text).replace(/\r\n?/g, '\n').replace(UNSAFE, '')
}

export function oneLine(text: string): string {
  return harmless(text).replace(/\s+/g, ' ').trim()
}

/** `JSON.stringify` escapes only the first 32 controls. */
export function toJson(value: unknown): string {
  return JSON.stringify(value ?? null, null, 2).replace(
    UNSAFE,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

/** `print` hears of a failed write through its callback; unheard, the event would end the process. */
export function ignoreClosedPipes(): void {
  process.stdout.on('error', () => undefined)
  process.stderr.on('error', () => undefined)
}

let isReaderGone = false

/** Waits until the text is taken. Resolves false once the reader has gone, as `head` does. */
export function print(text: string): Promise<boolean> {
  if (isReaderGone) return Promise.resolve(false)
  return new Promise((resolve, reject) => {
    process.stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
      isReaderGone = ['EPIPE', 'ECONNRESET', 'EOF'].includes(error?.code ?? '')
      if (!error || isReaderGone) resolve(!isReaderGone)
      else reject(new BatonError('unwritable', `Cannot write the output: ${error.message}`))
    })
  })
}

export function printLines(lines: readonly string[]): Promise<boolean> {
  return print(lines.map((line) => `${line}\n`).join(''))
}

/** One line on stderr. */
export function tell(message: string): void {
  process.stderr.write(
    `${harmless(message)
      .trim()
      .replace(/\s*\n\s*/g, ' ')}\n`,
  )
}
