import { existsSync, readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { withoutSessionMarkers } from '../../electron/core/system/session-markers'
import { batonJson } from '../support/baton'
import { eventually } from '../support/core'
import { allowPrograms, environmentFor } from '../support/environment'
import { tempFolder } from '../support/folders'
import { startProcess } from '../support/processes'
import { tempRepo } from '../support/repo'
import { startMockApi } from './mock-api'

const RECOVER = 'mcp__baton__recover_session'
const SAVE = 'mcp__baton__save_handoff'

/** Its PATH has neither Node nor `baton`, and it is not told of `BATON_HOME`. */
function startAgent(home: string, cwd: string, apiUrl: string, args: string[]) {
  const program = process.env.BATON_TEST_CLAUDE
  if (!program) throw new Error('Run this with npm run test:agent.')
  allowPrograms(home, 'sh', 'bash')
  const { BATON_HOME, ...env } = environmentFor(home, {
    TMPDIR: tempFolder(),
    ANTHROPIC_BASE_URL: apiUrl,
    ANTHROPIC_API_KEY: 'not-a-real-key',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_TELEMETRY: '1',
    DISABLE_ERROR_REPORTING: '1',
  })
  const agent = startProcess(program, ['-p', ...args], { cwd, env })
  agent.child.stdin.end()
  onTestFinished(async () => void (await agent.stop('SIGKILL')))
  return agent
}

function transcriptsIn(home: string) {
  const folder = path.join(home, '.claude', 'projects')
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => path.join(folder, name))
}

/** The JSON that a tool gave the model, from the request that followed its call. */
function toolResultIn(request: string) {
  const blocks = JSON.parse(request).messages.flatMap(({ content }) => content)
  const { content } = blocks.findLast(({ type }) => type === 'tool_result')
  return JSON.parse(content[0].text)
}

test('after baton setup, the session after a killed one gets a notice, recovers it and saves a handoff', async () => {
  const home = tempFolder()
  const repo = await tempRepo(path.join(home, 'my shop'))
  await repo.commit({ 'README.md': 'A shop\n' })
  expect(await batonJson(home, ['setup', '--yes'])).toMatchObject({ written: true })
  const api = await startMockApi([
    { tool: 'Write', input: { file_path: repo.path('tax.js'), content: 'export const tax = 1\n' } },
    'silence',
    { tool: RECOVER, input: {} },
    { tool: SAVE, input: { goal: 'Charge tax', next_steps: ['Test `tax.js`'] } },
    { text: 'Saved.' },
  ])

  const first = startAgent(home, repo.folder, api.url, [
    'Add the tax module',
    '--allowedTools',
    'Write',
  ])
  await eventually(() => {
    expect(api.requests, first.output.stderr).toHaveLength(2)
    expect(readFileSync(transcriptsIn(home)[0], 'utf8')).toContain('"tool_result"')
  })
  await first.stop('SIGKILL')
  const killed = path.basename(transcriptsIn(home)[0], '.jsonl')
  expect(existsSync(repo.path('tax.js'))).toBe(true)
  expect(api.requests[0]).not.toContain('needs recovery')

  const second = await startAgent(home, repo.folder, api.url, [
    'Go on',
    '--allowedTools',
    RECOVER,
    SAVE,
  ]).finished
  expect(second).toMatchObject({ code: 0, stdout: 'Saved.\n' })
  expect(api.requests[2]).toContain('needs recovery')
  expect(api.requests[2]).toContain(`baton recover ${killed}`)
  expect(toolResultIn(api.requests[3])).toMatchObject({
    session_id: killed,
    ending: 'cut-off',
    prompt: expect.stringContaining('Add the tax module'),
    edits: { items: [{ path: 'tax.js', verdict: 'uncommitted' }] },
  })
  expect(toolResultIn(api.requests[4])).toMatchObject({ written: true })
  expect(readFileSync(repo.path('HANDOFF.md'), 'utf8')).toContain('Test `tax.js`')

  expect(await batonJson(home, ['sessions'])).toMatchObject([
    { ending: 'finished', endingDetail: expect.stringContaining('reported its own end') },
    { id: killed, needsRecovery: false },
  ])
})

test("the first /compact is blocked if chosen, and the next one restores the user's instructions", async () => {
  const home = tempFolder()
  const repo = await tempRepo(path.join(home, 'shop'))
  await batonJson(home, ['setup', '--yes'])
  await batonJson(home, ['settings', 'blockFirstCompaction', 'true'])
  const api = await startMockApi([])
  const say = (...args: string[]) => startAgent(home, repo.folder, api.url, args).finished
  const isCompacted = () =>
    readFileSync(transcriptsIn(home)[0], 'utf8').includes('compact_boundary')

  await say('Fix the rounding. Never touch the ledger.')
  const blocked = await say('/compact', '--continue')
  expect(blocked.stdout + blocked.stderr).toContain('session-main.md')
  expect(isCompacted()).toBe(false)
  await say('/compact', '--continue')
  expect(isCompacted()).toBe(true)
  await say('Go on', '--continue')
  expect(api.requests.at(-1)).toMatch(/Baton: before the compaction.{0,200}Never touch the ledger/)
})

test('every variable of its own that it gives a command is known as a marker', async () => {
  const home = tempFolder()
  const api = await startMockApi([{ tool: 'Bash', input: { command: 'compgen -e > names' } }])
  await startAgent(home, home, api.url, ['Go', '--allowedTools', 'Bash']).finished

  const names = readFileSync(path.join(home, 'names'), 'utf8').match(/^CLAUDE.*/gm) ?? []
  const removed = withoutSessionMarkers(Object.fromEntries(names.map((name) => [name, '1'])))
  expect(names.filter((name) => !(name in removed))).toEqual([
    'CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC',
  ])
})
