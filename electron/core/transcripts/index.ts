import type { Agent } from '../../../shared/models/session'
import { claude } from './claude'
import { codex } from './codex'
import type { TranscriptFormat } from './format'

export const FORMATS: readonly TranscriptFormat[] = [claude, codex]

export function formatOf(agent: Agent): TranscriptFormat {
  const format = FORMATS.find((candidate) => candidate.agent === agent)
  if (!format) throw new Error(`No reader for ${agent} transcripts`)
  return format
}
