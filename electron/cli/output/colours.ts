import { isatty } from 'node:tty'
import picocolors from 'picocolors'

const { NO_COLOR, TERM } = process.env

/** picocolors' own detection also colours pipes on Windows and in CI. */
export const colours = picocolors.createColors(isatty(1) && !NO_COLOR && TERM !== 'dumb')
