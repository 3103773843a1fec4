import { readFileSync } from 'node:fs'
import { sharedPath } from './shared-data'

/** The rows of the real transcripts' manifest for one agent, by column name. */
export function manifestRows(agent: 'claude' | 'codex'): Record<string, string>[] {
  const lines = readFileSync(sharedPath('data/transcripts/MANIFEST.tsv'), 'utf8')
    .trimEnd()
    .split('\n')
  const [columns = [], ...rows] = lines.map((line) => line.split('\t'))
  return rows
    .map((cells) => Object.fromEntries(columns.map((column, at) => [column, cells[at] ?? ''])))
    .filter(({ file }) => file.startsWith(`${agent}/`))
}
