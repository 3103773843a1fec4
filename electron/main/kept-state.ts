/** Small facts about this desktop, kept in Electron's folder. Losing one does no harm. */
import { app } from 'electron'
import { writeFileSync } from 'node:fs'
import path from 'node:path'
import { tryOrNull } from '../../shared/errors'
import { OWNER_ONLY_FILE, readSmallFile } from '../core/system/files'

type Name = 'window-placement' | 'login-item'

const fileOf = (name: Name): string => path.join(app.getPath('userData'), `${name}.json`)

/** Null if nothing was kept, or the file is damaged. */
export function recall(name: Name): unknown {
  return tryOrNull((): unknown => JSON.parse(readSmallFile(fileOf(name)) ?? 'null'))
}

export function keep(name: Name, value: unknown): void {
  writeFileSync(fileOf(name), JSON.stringify(value), { mode: OWNER_ONLY_FILE })
}
