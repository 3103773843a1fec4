import path from 'node:path'
import { BatonError } from '../../../../shared/errors'
import type { TeamCard } from '../../../../shared/models/team'
import { readHeader, type TeamHeader } from '../../dialects/team/header'
import { dateOfId, idOf } from '../../dialects/team/names'
import { stampOf, statOrNull } from '../../system/files'
import { hideFromTeam } from '../secrets'
import { namesInMemory } from '../workspace/memory-files'
import { readMemoryText } from '../workspace/memory-text'
import { displayName } from '../workspace/people'
import type { Team } from '../workspace/team'

/** The handoffs of one month by id, whether they lie in its folder or flat. Paths are from `memory/`. */
export function handoffsOfMonth(memory: string, month: string): Map<string, string> {
  const flat = namesInMemory(memory, 'handoffs').filter((name) => name.startsWith(`${month}-`))
  const filed = namesInMemory(memory, `handoffs/${month}`).map((name) => `${month}/${name}`)
  const files = new Map<string, string>()
  for (const file of [...flat, ...filed].map((name) => `handoffs/${name}`)) {
    const id = idOf(file)
    if (id !== null) files.set(id.normalize('NFC'), file)
  }
  return files
}

export function readHandoffText({ memory }: Team, file: string): string {
  const text = readMemoryText(memory, file)
  if (text !== null) return text
  const missing = path.join(memory, file)
  throw new BatonError('not-found', `${missing} is not on this machine. Fetch, then try again.`, {
    path: missing,
  })
}

/** By path. The app lists the same few files again at every change. */
const headers = new Map<string, { stamp: string; header: TeamHeader }>()

export function headerOf(team: Team, file: string): TeamHeader {
  const fullPath = path.join(team.memory, file)
  const stats = statOrNull(fullPath)
  const known = headers.get(fullPath)
  if (stats && known?.stamp === stampOf(stats)) return known.header
  // A copy, since a slice of a string keeps the whole file in memory.
  const header = structuredClone(readHeader(readHandoffText(team, file)))
  if (stats) headers.set(fullPath, { stamp: stampOf(stats), header })
  return header
}

/** Secrets are hidden in the card. */
export async function cardOf(team: Team, file: string, text: string): Promise<TeamCard> {
  const { people } = team
  const { readCardBody } = await import('../../dialects/team/card')
  const id = idOf(file) ?? ''
  const { topic, author, recipients, project } = readHeader(text)
  return hideFromTeam(team, {
    topic: topic ?? id,
    author: displayName(people, author ?? 'unknown'),
    date: dateOfId(id),
    recipients: recipients.map((name) => displayName(people, name)),
    project,
    ...readCardBody(text),
  })
}
