import { z } from 'zod'
import { TriageStatus } from '../../../../shared/models/team-inbox'
import { type Addressed, graphInboxes, type Triage } from '../../archive/record-kinds'
import { dateOfId, idOf } from '../../dialects/team/names'
import { MARK_DONE, MARK_READ, OPEN_HANDOFFS, REOPEN, STATUSES } from '../services/cypher'
import { type Query, runBatch } from '../services/graph'
import type { Gateway } from '../services/routes'
import { hideFromTeam } from '../secrets'
import { displayName } from '../workspace/people'
import type { Team } from '../workspace/team'
import { readInbox } from './list'
import { allTriages, latestTriage, putTriage, STATUS_ORDER, storedTriage } from './records'
import { openStatuses } from './status-files'

/** The gateway's limit on a batch is not documented. A triage takes two queries at most. */
const TRIAGES_PER_BATCH = 10

const StatusRow = z.object({ sessionId: z.string(), status: TriageStatus })
const OpenRow = StatusRow.extend({
  topic: z.string(),
  date: z.iso.date(),
  author: z.string().catch('unknown'),
  filePath: z.string(),
})

/** Tells the graph of every triage that it has not heard of. */
export async function sendStatuses(team: Team, gateway: Gateway): Promise<void> {
  const waiting = [...allTriages(team)].filter(([, { unsynced }]) => unsynced !== null)
  while (waiting.length > 0) {
    const some = waiting.splice(0, TRIAGES_PER_BATCH)
    const queries = await Promise.all(some.map(([id, triage]) => queriesFor(team, id, triage)))
    if (queries.flat().length > 0) await runBatch(team, gateway, queries.flat())
    await team.context.archive.write(() => {
      for (const [id, sent] of some) {
        const now = storedTriage(team, id)
        if (now?.changedMs === sent.changedMs) putTriage(team, id, { ...now, unsynced: null })
      }
    })
  }
}

async function queriesFor(team: Team, id: string, triage: Triage): Promise<Query[]> {
  const { status, readDate, unsynced } = triage
  const note = await hideFromTeam(team, triage.note)
  return [
    unsynced === 'reopened' && { statement: REOPEN, parameters: { id } },
    status === 'read' && { statement: MARK_READ, parameters: { id, date: readDate } },
    status === 'done' && { statement: MARK_DONE, parameters: { id, note } },
  ].filter((query) => query !== false)
}

/** Takes in the graph's open handoffs, and what was settled on another machine or in Egregore. */
export async function takeStatuses(team: Team, gateway: Gateway): Promise<void> {
  const { archive } = team.context
  const known = readInbox(team, { withDone: false }).entries
  const [open = [], statuses = []] = await runBatch(team, gateway, [
    { statement: OPEN_HANDOFFS, parameters: { me: team.me.aliases } },
    { statement: STATUSES, parameters: { ids: known.map(({ id }) => id) } },
  ])
  const handoffs = open.flatMap((row) => {
    const parsed = OpenRow.safeParse(row).data
    return parsed ? addressedIn(team, parsed) : []
  })
  const pushed = openStatuses(team.memory)
  await archive.write(() => {
    graphInboxes.put(archive, team.root, handoffs, { project: team.root })
    for (const row of [...open, ...statuses]) {
      const { sessionId, status } = StatusRow.safeParse(row).data ?? {}
      if (!sessionId || !status) continue
      const own = latestTriage(team, storedTriage(team, sessionId), pushed.statuses(sessionId))
      const isAhead = STATUS_ORDER.indexOf(status) > STATUS_ORDER.indexOf(own.status)
      if (isAhead && own.unsynced === null) putTriage(team, sessionId, { ...own, status })
    }
  })
  team.context.changed('team')
}

/** A row whose path is not a handoff's is left out, wherever that path leads. */
function addressedIn(team: Team, row: z.infer<typeof OpenRow>): Addressed[] {
  const file = row.filePath.replace(/^memory\//, '')
  const id = idOf(file)
  if (id === null) return []
  const author = displayName(team.people, row.author)
  return [{ id: row.sessionId, file, topic: row.topic, author, date: dateOfId(id) }]
}
