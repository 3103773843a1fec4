/** The prompt rows of the last run, which fill the menu while the service starts. */
import { writeFileSync } from 'node:fs'
import type { Log } from '../../core/system/log'
import { OWNER_ONLY_FILE, readSmallFile } from '../../core/system/files'
import type { PromptRow } from './prompt-rows'

export interface RememberedRows {
  atLaunch: PromptRow[]
  keep: (rows: PromptRow[]) => void
}

export function rememberRows(file: string, log: Log): RememberedRows {
  return {
    atLaunch: parseRows(readSmallFile(file) ?? '[]'),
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

/** A damaged file costs only the head start. */
function parseRows(json: string): PromptRow[] {
  try {
    return (JSON.parse(json) as PromptRow[]).filter(({ label, worktree, name }) =>
      [label, worktree, name].every((field) => typeof field === 'string'),
    )
  } catch {
    return []
  }
}
