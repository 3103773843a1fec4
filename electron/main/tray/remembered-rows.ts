/** The prompt rows of the last run, which fill the menu while the service starts. */
import { writeFileSync } from 'node:fs'
import { tryOrNull } from '../../../shared/errors'
import type { Log } from '../../core/system/log'
import { OWNER_ONLY_FILE, readSmallFile } from '../../core/system/files'
import type { PromptRow } from './prompt-rows'

export interface RememberedRows {
  atLaunch: PromptRow[]
  keep: (rows: PromptRow[]) => void
}

export function rememberRows(file: string, log: Log): RememberedRows {
  const readRows = (): PromptRow[] =>
    (JSON.parse(readSmallFile(file) ?? '[]') as PromptRow[]).filter(({ label, worktree, name }) =>
      [label, worktree, name].every((field) => typeof field === 'string'),
    )
  return {
    // A damaged file costs only the head start.
    atLaunch: tryOrNull(readRows) ?? [],
    keep(rows) {
      const json = JSON.stringify(rows)
      if (json === (readSmallFile(file) ?? '[]')) return
      try {
        writeFileSync(file, json, { mode: OWNER_ONLY_FILE })
      } catch (error) {
        log.error(`Cannot write ${file}`, error)
      }
    },
  }
}
