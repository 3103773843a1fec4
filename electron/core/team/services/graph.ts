import { z } from 'zod'
import type { Artifact, TeamCard } from '../../../../shared/models/team'
import { Subgraph } from '../../../../shared/models/team-sending'
import { findPerson, nameKey } from '../../dialects/team/address'
import { idOf } from '../../dialects/team/names'
import type { JsonObject } from '../../system/json'
import type { Team } from '../workspace/team'
import { INDEX_SESSION, NEIGHBOURS, RESOLVE_READ, TODAYS_ARTIFACTS } from './cypher'
import { post, ServiceError } from './http'
import type { Gateway } from './routes'

export interface Query {
  statement: string
  parameters: JsonObject
}

export type Row = Record<string, unknown>

const QUERY_LIMIT_MS = 30_000
const BATCH_LIMIT_MS = 60_000

const Table = z.object({ fields: z.array(z.string()), values: z.array(z.array(z.unknown())) })

function rowsOf(answer: unknown, { url }: Gateway): Row[] {
  const table = Table.safeParse(answer).data
  if (!table) throw new ServiceError(`${new URL(url).host} gave no result for a query`, 200)
  return table.values.map((row) =>
    Object.fromEntries(table.fields.map((name, at) => [name, row[at]])),
  )
}

/** The rows of each query, in order. */
export async function runBatch(
  { context: { signal } }: Team,
  gateway: Gateway,
  queries: readonly Query[],
): Promise<Row[][]> {
  const url = `${gateway.url}/api/graph/batch`
  const request = { url, key: gateway.key, body: { queries }, limitMs: BATCH_LIMIT_MS, signal }
  const { results } = await post(request)
  return queries.map((_, at) => rowsOf(Array.isArray(results) ? results[at] : null, gateway))
}

const ArtifactRow = z.object({
  title: z.string(),
  type: z.string().catch('Artifact'),
  path: z.string().catch(''),
})

export async function todaysArtifacts(
  team: Team,
  gateway: Gateway,
  signal: AbortSignal,
): Promise<Artifact[]> {
  const midnight = new Date(new Date(team.context.clock()).setHours(0, 0, 0, 0)).toISOString()
  const answer = await post({
    url: `${gateway.url}/api/graph/query`,
    key: gateway.key,
    body: { statement: TODAYS_ARTIFACTS, parameters: { me: team.me.aliases, midnight } },
    limitMs: QUERY_LIMIT_MS,
    signal,
  })
  return rowsOf(answer, gateway).flatMap((row) => ArtifactRow.safeParse(row).data ?? [])
}

export interface Indexed {
  resolved: number
  subgraph: Subgraph | null
}

/** Indexing the same handoff again changes nothing. */
export async function indexHandoff(
  team: Team,
  gateway: Gateway,
  { file, card, recipient }: { file: string; card: TeamCard; recipient: string | null },
): Promise<Indexed> {
  const [id, me] = [idOf(file), team.me.aliases]
  const person = recipient === null ? null : findPerson(team.people, recipient)
  const parameters = {
    id,
    me,
    author: team.me.author,
    date: card.date,
    topic: card.topic,
    summary: card.briefing.split('\n', 1)[0],
    filePath: file,
    repoState: JSON.stringify(card.repos),
    recipient: person ? [person.handle, person.name].map(nameKey) : [],
    project: card.project?.toLowerCase() ?? null,
  }
  const [sessions = [], counts = [], neighbours = []] = await runBatch(team, gateway, [
    { statement: INDEX_SESSION, parameters },
    { statement: RESOLVE_READ, parameters: { id, me } },
    { statement: NEIGHBOURS, parameters: { id } },
  ])
  if (sessions.length === 0) throw new ServiceError(`it knows nobody called ${team.me.name}`, 200)
  return {
    resolved: Number(counts[0]?.['resolved']) || 0,
    subgraph: Subgraph.safeParse(neighbours[0]).data ?? null,
  }
}
