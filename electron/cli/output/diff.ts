import { colours } from './colours'
import { harmless } from './streams'

/** A line of a unified diff, in the colour of its sign. */
export function diffLine(line: string): string {
  const shown = harmless(line)
  if (shown.startsWith('+')) return colours.green(shown)
  return shown.startsWith('-') ? colours.red(shown) : colours.dim(shown)
}
