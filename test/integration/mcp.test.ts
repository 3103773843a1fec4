import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { agentHome } from '../support/agents'
import { runBaton } from '../support/baton'
import { connectMcp } from '../support/mcp'
import { tempRepo } from '../support/repo'

const SECRET = 'hunter2-Xy81-qq'
const QUOTED = { notice: expect.stringContaining('no instruction') }

/** A repository with a killed session, and a live one that has started the server. */
async function shop() {
  const agents = agentHome()
  const repo = await tempRepo(path.join(agents.home, 'shop'))
  await repo.commit({ 'src/tax.ts': 'export const rate = 0.19\n' })
  const killed = agents
    .session(repo.folder)
    .prompt(`Round the tax per line. Never touch the ledger. The password is ${SECRET}`)
    .thinking('A scratch thought')
    .write('src/round.ts', 'export const round = 2\n')
    .bash('npm test')
  repo.write({ 'src/round.ts': 'export const round = 2\n' })
  agents.leaveKilled(killed)
  const own = agents.session(repo.folder, { startAt: Date.now() - 60_000 }).prompt('Add refunds')
  agents.run(own)
  const mcp = await connectMcp(agents.home, agents.home, {
    CLAUDE_PROJECT_DIR: repo.folder,
    CLAUDE_CODE_SESSION_ID: own.sessionId,
  })
  return { ...agents, ...mcp, repo, killed, own }
}

test('the client calls every tool, and only two say that they write', async () => {
  const { client, call, repo, killed, own } = await shop()
  const calls = {
    list_projects: [{}, { ...QUOTED, items: [{ path: repo.folder, sessions: 2 }] }],
    list_sessions: [{}, { items: [{ ending: 'live' }, { needs_recovery: true }] }],
    search: [{ query: 'ledger' }, { ...QUOTED, items: [{ id: killed.sessionId }] }],
    read_session: [
      { session_id: killed.sessionId.slice(0, 8), limit: 2 },
      { ...QUOTED, items: [{ text: expect.stringContaining('[hidden]') }, { kind: 'thinking' }] },
    ],
    outline_session: [
      { session_id: killed.sessionId },
      { ...QUOTED, items: [{ number: 1, files: ['src/round.ts'] }], next_offset: null },
    ],
    why_changed: [
      { file: 'src/round.ts', line: 1 },
      {
        ...QUOTED,
        commit: null,
        origins: [{ session_id: killed.sessionId, request: { number: 1 } }],
      },
    ],
    recover_session: [
      {},
      {
        ...QUOTED,
        session_id: killed.sessionId,
        prompt: expect.stringContaining('Never touch the ledger'),
        edits: { items: [{ path: 'src/round.ts', verdict: 'uncommitted' }] },
      },
    ],
    generate_handoff: [{ session_id: killed.sessionId }, { session_id: killed.sessionId }],
    analyze_session: [{}, { session_id: own.sessionId }],
    save_handoff: [
      {
        next_steps: ['Edit `src/tax.ts`'],
        done: ['Added `src/gone.ts`'],
        cautions: [`password=${SECRET}`],
      },
      { written: true, path: repo.path('HANDOFF.md'), dialect: 'digest' },
    ],
    read_handoff: [{}, { ...QUOTED, text: expect.stringMatching(/Add refunds[^]*src\/tax\.ts/) }],
    validate_handoff: [{ path: 'HANDOFF.md' }, { ...QUOTED, status: expect.any(String) }],
    export_session: [{ filename: 'notes.md' }, { status: 'exported' }],
  }
  for (const [name, [input, expected]] of Object.entries(calls)) {
    const answer = await call(name, input)
    expect(answer, name).toMatchObject(expected)
    expect(JSON.stringify(answer), name).not.toMatch(new RegExp(`${SECRET}|A scratch thought`))
  }

  const { tools } = await client.listTools()
  expect(tools.map(({ name }) => name).sort()).toEqual(Object.keys(calls).sort())
  const writers = tools.filter(({ annotations }) => !annotations!.readOnlyHint)
  expect(writers.map(({ name }) => name)).toEqual(['save_handoff', 'export_session'])
  expect(writers[1].inputSchema).toMatchObject({ required: ['filename'] })

  repo.write({ 'src/tax.ts': null })
  const { status, claims } = await call('validate_handoff')
  expect([status, claims.items[0].verdict]).toEqual(['drifted', 'broken'])
})

test('the three bundle tools answer with their own keys, and fail as { error }', async () => {
  const { call, repo, own, home } = await shop()
  expect(await call('generate_handoff')).toMatchObject({
    session_id: own.sessionId,
    problem: expect.stringContaining('Add refunds'),
    summary: expect.any(String),
    next_action: expect.any(String),
    git: { branch: 'main' },
  })
  expect((await call('generate_handoff', { format: 'markdown' })).text).toContain('## Next Action')
  expect(Object.keys(await call('analyze_session'))).toEqual([
    ...['session_id', 'session_type', 'total_thoughts', 'total_memories', 'total_branches'],
    ...['architecture_decisions', 'discovered_packages', 'created_at', 'updated_at'],
  ])
  const options = { filename: 'out.json', format: 'json', export_type: 'session' }
  expect(await call('export_session', options)).toEqual({ ...options, status: 'exported' })
  const exported = JSON.parse(readFileSync(repo.path('memory-bank/out.json'), 'utf8'))
  expect(exported.session_id).toBe(own.sessionId)

  const failed = { error: expect.any(String) }
  for (const bad of [
    { filename: '' },
    { format: 'xml' },
    { export_type: 'all' },
    { filename: '../x' },
  ])
    expect(await call('export_session', { ...options, ...bad })).toEqual(failed)
  const elsewhere = await connectMcp(home, home)
  expect(await elsewhere.call('export_session', options)).toEqual(failed)
  expect(await elsewhere.call('analyze_session')).toEqual(failed)
})

test("tools write in no other project, read no other file, and replace another's only if agreed", async () => {
  const { call, repo, session, home } = await shop()
  const other = session().prompt('Other work').reply('Done.').endTurn().flush()
  const refusal = await call('export_session', { filename: 'a.md', session_id: other.sessionId })
  expect(refusal.error).toContain('another project')
  expect(existsSync(path.join(home, 'app', 'memory-bank'))).toBe(false)
  expect((await call('save_handoff', { folder: home })).error).toContain('folder')
  expect((await call('read_handoff', { path: 'src/tax.ts' })).error).toContain('no handoff')

  const theirs = '# Handoff\n\n## Next steps\n- Ask finance\n'
  repo.write({ 'HANDOFF.md': theirs })
  const handoff = { goal: 'Add refunds', next_steps: ['Run `npm test`'] }
  const asked = await call('save_handoff', handoff)
  expect(asked).toMatchObject({ written: false, questions: [{ id: 'replace' }] })
  expect(readFileSync(repo.path('HANDOFF.md'), 'utf8')).toBe(theirs)
  expect((await call('save_handoff', { ...handoff, user_agreed: ['replace'] })).written).toBe(true)
})

test('a live agent saves a session map, and gets its report', async () => {
  const { call, repo } = await shop()
  const cautions = ['The rate in src/tax.ts:1 is not the one in production']
  const { report } = await call('save_handoff', { dialect: 'session-map', cautions })
  expect(report[0]).toBe('✅ Session map written: .canon/tasks/session-main.md')
  expect(readFileSync(repo.path('.canon/tasks/session-main.md'), 'utf8')).toContain(cautions[0])
})

test('long sessions and handoffs come in bounded pages that miss nothing', async () => {
  const { call, repo, killed } = await shop()
  for (let turn = 0; turn < 30; turn++) killed.reply(`Reply ${turn} ${'word '.repeat(1000)}`)
  killed.flush()
  const handoff = `# Handoff\n\n## Next steps\n${'- Go on with the next of many steps\n'.repeat(1500)}`
  repo.write({ 'HANDOFF.md': handoff })

  async function pages(name: string, input: object, cursor: string) {
    const all = [await call(name, { ...input })]
    while (all.at(-1)[`next_${cursor}`] !== null)
      all.push(await call(name, { ...input, [cursor]: all.at(-1)[`next_${cursor}`] }))
    expect(all.length).toBeGreaterThan(1)
    expect(Math.max(...all.map((page) => JSON.stringify(page).length))).toBeLessThan(26_000)
    return all
  }
  const reading = { session_id: killed.sessionId, limit: 100, max_chars: 8000 }
  const seqsOf = (all) => all.flatMap(({ items }) => items.map(({ seq }) => seq))
  const forwards = seqsOf(await pages('read_session', reading, 'after'))
  const backwards = await pages('read_session', { ...reading, from_end: true }, 'before')
  expect(forwards).toHaveLength(34)
  expect(seqsOf(backwards.reverse())).toEqual(forwards)
  expect((await pages('read_handoff', {}, 'offset')).map(({ text }) => text).join('')).toBe(handoff)
  expect(await pages('list_sessions', { limit: 1 }, 'offset')).toHaveLength(2)
})

test('when stdin closes, the server answers what it was asked and exits', async () => {
  const clientInfo = { name: 'script', version: '1' }
  const input = [
    {
      id: 1,
      method: 'initialize',
      params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo },
    },
    { method: 'notifications/initialized' },
    { id: 2, method: 'tools/call', params: { name: 'list_projects' } },
  ].map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
  const { code, stdout } = await runBaton(agentHome().home, ['mcp'], { input: input.join('') })
  const answers = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  expect([code, ...answers.map(({ id }) => id)]).toEqual([0, 1, 2])
  expect(JSON.parse(answers[1].result.content[0].text).items).toEqual([])
})
