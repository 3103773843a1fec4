import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { version } from '../../package.json'

export const VERSION: string = version

/** A path from the top of the package. Every built file lies in `dist/<entry>/`. */
export function bundlePath(relative: string): string {
  return path.join(fileURLToPath(import.meta.url), '../../..', relative)
}
