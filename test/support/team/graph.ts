// It runs no Cypher. It knows Baton's statements by their text, so one with a value spliced in fails.
import * as cypher from '../../../electron/core/team/services/cypher'

export interface GraphSession {
  id: string
  date: string
  topic: string
  filePath: string
  by: string
  to: string[]
  status: string
  readDate?: string
  response?: string
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any
type Parameters = Record<string, any>

export function memoryGraph() {
  const people = new Set(['ana', 'bo', 'cy'])
  const sessions = new Map<string, GraphSession>()
  const artifacts: { title: string; type: string; path: string; by: string }[] = []
  const handedTo = (me: string[]) =>
    [...sessions.values()].filter(({ to }) => to.some((name) => me.includes(name)))

  function change(id: string, fields: Partial<GraphSession>) {
    return sessions.has(id) ? [{ id: Object.assign(sessions.get(id)!, fields).id }] : []
  }

  const statements: Record<string, (parameters: Parameters) => object[]> = {
    [cypher.INDEX_SESSION]({ id, me, date, topic, filePath, recipient }) {
      const by = me.find((name: string) => people.has(name))
      if (!by) return []
      sessions.set(id, {
        id,
        date,
        by,
        to: recipient,
        status: 'pending',
        ...sessions.get(id),
        topic,
        filePath,
      })
      return [{ sessionId: id }]
    },
    [cypher.RESOLVE_READ]({ id, me }) {
      const own = [...sessions.values()].filter(({ by }) => me.includes(by))
      const old = handedTo(me).filter(
        (one) =>
          one.id !== id &&
          one.status === 'read' &&
          own.some(({ date }) => date > (one.readDate ?? one.date)),
      )
      for (const one of old) one.status = 'done'
      return [{ resolved: old.length }]
    },
    [cypher.NEIGHBOURS]: ({ id }) =>
      sessions.has(id)
        ? [
            {
              implementsHandoff: [],
              implementedBy: [],
              continues: [],
              quests: [],
              artifacts: [],
              prs: [],
            },
          ]
        : [],
    [cypher.OPEN_HANDOFFS]: ({ me }) =>
      handedTo(me)
        .filter(({ status }) => status !== 'done')
        .sort((a, b) => a.status.localeCompare(b.status) || b.date.localeCompare(a.date))
        .slice(0, 8)
        .map(({ topic, date, by, filePath, id, status }) => ({
          topic,
          date,
          author: by,
          filePath,
          sessionId: id,
          status,
        })),
    [cypher.STATUSES]: ({ ids }) =>
      [...sessions.values()]
        .filter(({ id }) => ids.includes(id))
        .map(({ id, status }) => ({ sessionId: id, status })),
    [cypher.MARK_DONE]: ({ id, note }) =>
      change(id, { status: 'done', ...(note && { response: note }) }),
    [cypher.MARK_READ]: ({ id, date }) =>
      sessions.get(id)?.status === 'pending' ? change(id, { status: 'read', readDate: date }) : [],
    [cypher.REOPEN]: ({ id }) =>
      change(id, { status: 'pending', readDate: undefined, response: undefined }),
    [cypher.TODAYS_ARTIFACTS]: ({ me }) =>
      artifacts.filter(({ by }) => me.includes(by)).map(({ by, ...artifact }) => artifact),
  }

  function run({ statement, parameters }: { statement: string; parameters: Parameters }) {
    const missing = statement.match(/\$\w+/g)!.filter((name) => !(name.slice(1) in parameters))
    if (missing.length > 0) throw new Error(`Expected parameters: ${missing}`)
    const rows = statements[statement]!(parameters)
    return { fields: Object.keys(rows[0] ?? {}), values: rows.map((row) => Object.values(row)) }
  }
  return { people, sessions, artifacts, run }
}
