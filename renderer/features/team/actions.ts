import { describeTriage } from '../../../shared/format/team'
import { fenced } from '../../../shared/format/team-cards'
import { groupBy } from '../../../shared/group-by'
import type { TeamSummary } from '../../../shared/models/team'
import type { InboxEntry, TriageStatus } from '../../../shared/models/team-inbox'
import { call } from '../../api/bridge'
import { copyNamed } from '../../domain/attempt'
import { announce } from '../../stores/toast'

/** Gives each entry the status and note that it carries. Rejects if telling of it failed. */
export async function saveTriage(entries: readonly InboxEntry[], mayPush = false): Promise<void> {
  const answers = await Promise.all(
    [...groupBy(entries, ({ workspace }) => workspace)].map(([workspace, own]) => {
      const changes = own.map(({ id, status, note }) => ({ id, status, note: note ?? undefined }))
      return call('team.triage', { workspace, changes, mayPush })
    }),
  )
  const [problem] = answers.flatMap(({ problems }) => problems)
  if (problem) throw new Error(problem)
}

/** Confirms at once, since the remote or the graph may take a while to answer. */
export function triage(entry: InboxEntry, status: TriageStatus, note: string): Promise<void> {
  const after = { ...entry, status, note: note.trim() || null }
  announce(describeTriage(after).slice(2), () => saveTriage([entry]))
  return saveTriage([after])
}

export async function fetchNow(teams: readonly TeamSummary[]): Promise<void> {
  const answers = await Promise.all(
    teams.map(({ workspace }) => call('team.sync', { workspace, mayFetch: true })),
  )
  const [problem] = answers.flatMap(({ problems }) => problems)
  if (problem) throw new Error(problem)
  announce('Fetched')
}

export const copyCard = (lines: readonly string[]): Promise<void> =>
  copyNamed('Card', fenced(lines))
