import { AGENT_NAMES } from '../../../shared/agents'
import type { Agent } from '../../../shared/models/session'
import type { TranscriptFormat } from './format'
import { withSavedProse } from './saved-prose'

// Vite turns this into plain imports, so that agents need no second list.
const FOLDERS = import.meta.glob<Partial<Record<Agent, TranscriptFormat>>>('./*/index.ts', {
  eager: true,
})

export function formatOf(agent: Agent): TranscriptFormat {
  const format = FOLDERS[`./${agent}/index.ts`]?.[agent]
  if (!format) throw new Error(`No reader for ${agent} transcripts in transcripts/${agent}/`)
  return withSavedProse(format)
}

export const FORMATS: readonly TranscriptFormat[] = AGENT_NAMES.map(formatOf)
