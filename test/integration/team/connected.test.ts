import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { post } from '../../../electron/core/team/services/http'
import type { ConsentKind } from '../../../shared/models/team'
import { eventually } from '../../support/core'
import { BRIEFING, tempTeam } from '../../support/team/members'
import {
  API_KEY,
  BOT_TOKEN,
  CHAT_ID,
  NEVER,
  SEND_MESSAGE,
  startGateway,
  startRelay,
  startTelegram,
  telegramError,
} from '../../support/team/servers'

const ID = '2026-04-24-ana-tides'
const NOTICE = `Handoff from ana: Tides\n\n"${BRIEFING}"`
const BATCH = '/api/graph/batch'
const DIRECT = '/api/notify/send'
const PUBLISH = '/api/artifacts/publish'

afterEach(() => vi.restoreAllMocks())

/** Ana, in a team whose `egregore.json` names a gateway and leaves the mode to its default. */
async function connected(kinds: ConsentKind[], options = {}) {
  const gateway = await startGateway(options)
  const team = tempTeam({ mode: undefined, api_url: gateway.url })
  async function member(name: string) {
    const one = team.member(name)
    one.core.write({ '.env': `export EGREGORE_API_KEY="${API_KEY}"\r\n` })
    await one.allow(...kinds)
    return one
  }
  return { ...team, gateway, member, ana: await member('ana') }
}

async function withBot() {
  const telegram = await startTelegram()
  const ana = tempTeam({ telegram_chat_id: Number(CHAT_ID) }).member('ana', {
    TELEGRAM_BOT_TOKEN: BOT_TOKEN,
  })
  await ana.call('team.setServers', {
    workspace: ana.workspace,
    servers: { botApiUrl: telegram.url },
  })
  await ana.allow('notify')
  return { telegram, ana }
}

test('connected is the default, and an empty api_url means local', async () => {
  const modeOf = async (config: object) => {
    const { call, workspace } = tempTeam(config).member('ana')
    return (await call('team.get', { workspace })).mode
  }

  expect(await modeOf({ mode: undefined })).toBe('connected')
  expect(await modeOf({ mode: 'connected', api_url: '' })).toBe('local')
})

test('a cloned egregore.json sends nothing by itself, and leave to push allows nothing else', async () => {
  const { ana, gateway } = await connected([])

  const sent = await ana.send('Tides to bo')
  await ana.fetch()
  await ana.triage(ID, 'done')

  expect(sent).toMatchObject({ status: 'saved · pushed', state: 'sent', warnings: [] })
  expect(gateway.requests).toEqual([])
  expect((await ana.consents()).map(({ state }) => state)).toEqual(Array(8).fill('off'))
})

test('a consent lapses when its destination changes', async () => {
  const { ana, gateway } = await connected(['graph', 'notify', 'publish', 'push'])
  const { workspace } = ana
  const other = await startGateway()
  ana.core.write({ 'egregore.json': JSON.stringify({ api_url: other.url }) })
  ana.memory.git('remote', 'set-url', '--push', 'origin', ana.ferry.folder)

  const sent = await ana.deliver((await ana.save('Tides to bo')).id, { mayPush: false })

  expect([sent.status, other.requests, gateway.requests]).toEqual(['saved', [], []])
  expect(sent.notes.filter((note) => note.includes('is paused'))).toHaveLength(4)
  await expect(
    ana.call('team.consent', { workspace, kind: 'graph', destination: gateway.url }),
  ).rejects.toThrow(`It would now go to ${other.url}`)
})

test('a key goes neither over plain http to another machine, nor after a redirect', async () => {
  const { ana, gateway } = await connected(['notify'])
  const other = await startGateway()
  gateway.next('/api/notify/plan', { status: 307, headers: { location: other.url + DIRECT } })

  expect((await ana.send('Tides to bo')).warnings[0]?.message).toContain('redirects elsewhere')
  expect(other.requests).toEqual([])

  ana.core.write({ 'egregore.json': JSON.stringify({ api_url: 'http://gateway.invalid' }) })
  expect((await ana.consents()).find(({ kind }) => kind === 'graph')?.obstacle).toContain('https')
})

test('a connected send is graphed, pushed, published and announced', async () => {
  const { ana, gateway, remotes } = await connected(['graph', 'notify', 'publish'])
  const artifact = { title: 'Local times', type: 'Decision', path: 'decisions/times.md' }
  gateway.graph.artifacts.push({ ...artifact, by: 'ana' }, { ...artifact, by: 'cy' })
  const old = { id: 'old', date: '2026-04-20', topic: '', filePath: '', by: 'cy', to: ['ana'] }
  gateway.graph.sessions.set('old', { ...old, status: 'read', readDate: '2026-04-21' })

  const { status, result, suggestion } = await ana.send('Tides to bo')

  expect([status, suggestion]).toEqual(['saved · graphed · pushed · bo notified · published', null])
  expect(result).toMatchObject({
    mode: 'connected',
    resolved: 1,
    artifacts: [artifact],
    subgraph: { prs: [] },
  })
  expect(gateway.graph.sessions.get(ID)).toMatchObject({ status: 'pending', filePath: result.file })
  expect(remotes.memory.git('show', `main:${result.file}`)).toContain(
    '## Session Artifacts\n\n- Decision: Local times -> decisions/times.md',
  )
  expect(gateway.bodies(PUBLISH)).toMatchObject([
    {
      artifact_type: 'handoff',
      title: 'Tides',
      author: 'ana',
      description: BRIEFING,
      file: expect.stringContaining('<h1>'),
    },
  ])
  expect(gateway.bodies(DIRECT)).toEqual([
    { to: 'bo', message: `${NOTICE}\n\nView: ${result.artifactUrl}` },
  ])
})

test('with no recipient the group hears, and a day without artifacts gets one line', async () => {
  const { ana, gateway } = await connected(['graph', 'notify'])

  const { status, suggestion } = await ana.send(`Tides' }) DETACH DELETE s // to self`)

  expect(status).toBe('saved · graphed · pushed · group notified')
  expect([...gateway.graph.sessions.values()]).toMatchObject([
    { topic: "Tides' }) DETACH DELETE s //" },
  ])
  expect(suggestion).toContain('reflection')
})

test('cited files are published one level deep, and only from inside the memory', async () => {
  const { ana, gateway } = await connected(['publish'])
  ana.memory.write({
    'a.md': '# Plan\n\nSee `memory/b.md`. password=hunter2hunter2',
    'b.md': '# Deeper',
  })

  const { afterwards } = await ana.send('Tides', {
    briefing: 'See `memory/a.md` and `memory/../README.md`.',
  })

  expect(gateway.bodies(PUBLISH).map(({ title }) => title)).toEqual(['Tides', 'Plan'])
  expect(JSON.stringify(gateway.requests)).not.toContain('hunter2')
  expect(afterwards).toEqual([
    expect.stringMatching(/^Published memory\/a.md/),
    expect.stringContaining('leads out'),
  ])
})

test('a graph that hangs holds up neither the push nor the notice', async () => {
  const { ana, gateway } = await connected(['graph', 'notify', 'publish'])
  const { promise, resolve } = Promise.withResolvers<{ status: number }>()
  gateway.next(BATCH, () => promise)

  const delivering = ana.deliver((await ana.save('Tides to bo')).id)

  await eventually(async () =>
    expect(await ana.call('team.sent', { workspace: ana.workspace, id: ID })).toMatchObject({
      state: 'sending',
      status: 'saved · pushed · bo notified · published',
    }),
  )
  resolve({ status: 502 })
  expect((await delivering).result.graphStatus).toBe('offline')
})

test('failures warn, keys stay out of every file, and a retry repeats nothing', async () => {
  const { ana, gateway } = await connected(['graph', 'notify', 'publish'])
  gateway.next(BATCH, { body: { detail: `No graph for ${API_KEY}` } })
  gateway.next(DIRECT, { status: 500, body: '<html>' })

  const failed = await ana.send('Tides to bo')
  await ana.app.scan()

  expect(failed.warnings.map(({ message }) => message)).toEqual([
    expect.stringMatching(
      /^The graph is offline, and syncs at the next save: .* No graph for \[hidden\]/,
    ),
    expect.stringMatching(/^The notice failed: .* answered 500 without JSON/),
  ])
  const stored = readdirSync(ana.app.places.dataDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.endsWith('-shm'))
    .map((entry) => readFileSync(path.join(entry.parentPath, entry.name), 'latin1'))
  expect([...stored, ...ana.app.logged].join()).not.toContain(API_KEY)

  await ana.send('Holidays')
  expect(gateway.graph.sessions.has(ID)).toBe(true)
  await ana.deliver(ID)
  expect((await ana.deliver(ID)).state).toBe('sent')
  expect([gateway.bodies(PUBLISH).length, gateway.bodies(DIRECT).length]).toEqual([2, 2])
})

test('an author whom the graph does not know is told so', async () => {
  const { ana, gateway } = await connected(['graph'])
  gateway.graph.people.delete('ana')

  expect((await ana.send('Tides')).warnings[0]?.message).toContain('knows nobody called Ana Ruiz')
})

test('each call gives up at its documented limit', async () => {
  const { ana, gateway } = await connected(['graph', 'notify', 'publish'])
  const timeout = AbortSignal.timeout.bind(AbortSignal)
  vi.spyOn(AbortSignal, 'timeout').mockImplementation((ms) => timeout(ms / 200))
  for (const hanging of [BATCH, '/api/graph/query', PUBLISH, '/api/notify/plan'])
    gateway.next(hanging, NEVER)

  const { status, warnings } = await ana.send('Tides to bo')

  expect(status).toBe('saved · pushed')
  expect(warnings.map(({ message }) => /no answer within (\d+) s/.exec(message)?.[1])).toEqual([
    '60',
    '15',
    '10',
  ])
})

test('a newer gateway sends only the text that the user approved', async () => {
  const { ana, gateway } = await connected(['notify'], { plans: true })

  expect(await ana.send('Tides to bo')).toMatchObject({
    state: 'unsent',
    noticeToApprove: NOTICE,
    warnings: [],
  })
  await ana.deliver(ID, { approvedNotice: 'Another text' })
  expect(gateway.bodies(DIRECT)).toEqual([])

  expect(await ana.deliver(ID, { approvedNotice: NOTICE })).toMatchObject({
    state: 'sent',
    noticeToApprove: null,
  })
  expect(gateway.bodies(DIRECT)).toEqual([
    { to: 'bo', message: NOTICE, plan_token: 'plan-2', channel: 'telegram' },
  ])
})

test('statuses go through the graph, also after it was offline', async () => {
  const { ana, gateway, member } = await connected(['graph'])
  const [desk, laptop] = [await member('bo'), await member('bo')]
  await ana.send('Tides to bo')

  await desk.call('team.sync', { workspace: desk.workspace })
  expect(await desk.inbox()).toMatchObject([
    { id: ID, topic: 'Tides', author: 'Ana Ruiz', status: 'pending' },
  ])
  await desk.triage(ID, 'read')
  expect(gateway.graph.sessions.get(ID)).toMatchObject({ status: 'read', readDate: '2026-04-24' })

  gateway.next(BATCH, { status: 503 })
  expect((await desk.triage(ID, 'done', 'Shipped')).problems).toHaveLength(1)
  await desk.fetch()
  await laptop.fetch()
  expect(gateway.graph.sessions.get(ID)).toMatchObject({ status: 'done', response: 'Shipped' })
  expect(await laptop.inbox(true)).toMatchObject([{ status: 'done' }])

  await desk.triage(ID, 'pending')
  expect(gateway.graph.sessions.get(ID)?.status).toBe('pending')
})

test('local mode notifies and publishes through the relay, without the key', async () => {
  const relay = await startRelay()
  const team = tempTeam({
    api_url: relay.url,
    telegram_chat_id: 'old',
    features: { public_relay: true },
  })
  const ana = team.member('ana', { EGREGORE_API_KEY: API_KEY })
  ana.core.write({ '.egregore-state.json': JSON.stringify({ telegram_chat_id: CHAT_ID }) })
  await expect(ana.allow('publish')).rejects.toThrow('No relay is set')
  await ana.call('team.setServers', { workspace: ana.workspace, servers: { relayUrl: relay.url } })
  await ana.allow('notify', 'publish')

  const { status, notes, result } = await ana.send('Tides to bo')

  expect([status, result.notifyStatus]).toEqual([
    'saved · pushed · bo relayed to group · published',
    'unknown',
  ])
  expect(notes).toEqual(['The page is public for 7 days.'])
  expect(relay.requests).toMatchObject([
    { path: '/api/artifacts/share', authorization: undefined },
    { authorization: undefined, body: { chat_id: CHAT_ID, slug: 'harbour', org_name: 'Harbour' } },
  ])
  expect(relay.requests[0]?.body).not.toHaveProperty('artifact_id')
})

test.each([
  [{}, 'notify', 'no telegram_chat_id'],
  [{}, 'publish', 'features.public_relay'],
  [{ mode: 'connected', features: { publishing: false } }, 'publish', 'turns publishing off'],
  [
    { mode: 'connected', api_url: 'https://gateway.invalid', api_key: 'x' },
    'graph',
    'EGREGORE_API_KEY',
  ],
] as const)('with %j, %s cannot be allowed', async (config, kind, obstacle) => {
  await expect(tempTeam(config).member('ana').allow(kind)).rejects.toThrow(obstacle)
})

test("the team's own bot gets plain text that fits Telegram's limit", async () => {
  const { telegram, ana } = await withBot()
  const topic = `<b>*${'t'.repeat(190)}`

  const { status } = await ana.send(`${topic} to bo`, { briefing: '😀'.repeat(5000) })

  expect(status).toBe('saved · pushed · bo relayed to group')
  expect(telegram.bodies(SEND_MESSAGE)).toEqual([
    { chat_id: CHAT_ID, text: `@bo: Handoff from ana: ${topic}\n\n"${'😀'.repeat(280)}"` },
  ])
  const tooLong = { body: { chat_id: CHAT_ID, text: 'x'.repeat(4097) }, limitMs: 60_000 }
  await expect(
    post({ ...tooLong, url: telegram.url + SEND_MESSAGE, signal: new AbortController().signal }),
  ).rejects.toThrow('answered 400: Bad Request: message is too long')
})

test('a short rate limit is waited out, and a long one or a refusal is reported without the token', async () => {
  const { telegram, ana } = await withBot()
  const limited = (seconds: number) =>
    telegramError(429, `Too Many Requests: retry after ${seconds}`, { retry_after: seconds })
  telegram.next(
    SEND_MESSAGE,
    limited(35),
    telegramError(403, 'Forbidden: bot was kicked'),
    limited(1),
  )

  const tries = [await ana.send('Tides'), await ana.deliver(ID), await ana.deliver(ID)]

  expect(tries.map(({ warnings, status }) => warnings[0]?.message ?? status)).toEqual([
    expect.stringContaining('Try again in 35 s'),
    expect.stringContaining('bot was kicked'),
    'saved · pushed · group notified',
  ])
  expect(JSON.stringify([tries, ana.app.logged, await ana.consents()])).not.toContain(BOT_TOKEN)
})
