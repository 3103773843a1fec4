import path from 'node:path'
import { statOrNull } from './files'
import type { Environment } from './places'

export const MAC_OPEN = '/usr/bin/open'

export const isMacApp = (name: string): boolean => /\.app\/?$/i.test(name)

/** The folder of an app given as `Zed.app` or by its path. Null if it is in no usual place. */
export function findMacApp(app: string, { HOME }: Environment): string | null {
  const own = HOME ? [path.join(HOME, 'Applications')] : []
  const found = [...own, '/Applications', '/System/Applications/Utilities']
    .map((folder) => path.resolve(folder, app))
    .find((folder) => statOrNull(folder)?.isDirectory())
  return found ?? null
}
