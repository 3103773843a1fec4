import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { batonJson } from '../support/baton'
import { eventually } from '../support/core'
import { allowPrograms, environmentFor } from '../support/environment'
import { tempFolder, writeFiles } from '../support/folders'
import { startProcess } from '../support/processes'
import { tempRepo } from '../support/repo'
import { installStandInAgent, installStandInTerminal } from '../support/stand-ins'
import { startMockResponses } from './mock-responses'

const configFor = (apiUrl: string) => `model_provider = "mock"
check_for_update_on_startup = false
sandbox_mode = "danger-full-access"
allow_login_shell = false

[model_providers.mock]
name = "mock"
base_url = "${apiUrl}/v1"
wire_api = "responses"
env_key = "MOCK_KEY"
request_max_retries = 0
stream_max_retries = 0

[analytics]
enabled = false

[feedback]
enabled = false

[otel]
exporter = "none"
metrics_exporter = "none"

[features]
plugins = false
apps = false
`

/** Its PATH has neither Node nor `baton`. The mock is its proxy too, so no request goes further. */
function startCodex(home: string, cwd: string, apiUrl: string, args: string[]) {
  const program = process.env.BATON_TEST_CODEX
  if (!program) throw new Error('Run this with npm run test:agent.')
  allowPrograms(home, 'sh', 'bash', 'sleep')
  const { BATON_HOME, ...env } = environmentFor(home, {
    TMPDIR: tempFolder(),
    MOCK_KEY: 'not-a-real-key',
    ALL_PROXY: apiUrl,
    NO_PROXY: '127.0.0.1',
  })
  // The only hooks are Baton's, and without a terminal nobody can be asked to trust them.
  const codex = startProcess(program, ['exec', '--dangerously-bypass-hook-trust', ...args], {
    cwd,
    env,
  })
  codex.child.stdin.end()
  onTestFinished(async () => void (await codex.stop('SIGKILL')))
  return codex
}

function rolloutsIn(home: string) {
  const folder = path.join(home, '.codex', 'sessions')
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => path.join(folder, name))
}

test('Codex is killed in a command, recovered, resumed with the note, and resumed again from Baton’s copies', async () => {
  const home = tempFolder()
  const repo = await tempRepo(path.join(home, 'my shop'))
  await repo.commit({ 'README.md': 'A shop\n' })
  const gate = path.join(home, 'gate')
  // It ends when the test does, since it can outlive Codex.
  const command = `echo > ${gate}; while [ -e ${gate} ]; do sleep 0.2; done`
  const api = await startMockResponses([
    {
      script: `for (const name of ['tax']) await tools.apply_patch('*** Begin Patch\\n*** Add File: ' + name + '.js\\n+export const tax = 1\\n*** End Patch')
        await tools.exec_command({ cmd: ${JSON.stringify(command)}, yield_time_ms: 30000 })`,
    },
    { script: 'text(await tools.mcp__baton__recover_session({}))' },
  ])
  onTestFinished(api.close)
  writeFiles(home, { '.codex/config.toml': configFor(api.url) })
  await batonJson(home, ['setup', '--yes'])
  // Otherwise Codex does not wait for the server to start.
  const config = path.join(home, '.codex/config.toml')
  writeFileSync(
    config,
    readFileSync(config, 'utf8').replace('[mcp_servers.baton]', '$&\nrequired = true'),
  )
  const run = async (...args: string[]) => {
    const { code, stderr } = await startCodex(home, repo.folder, api.url, args).finished
    expect(code, stderr).toBe(0)
    return api.requests.at(-1)
  }

  const first = startCodex(home, repo.folder, api.url, [
    'Add the tax module. Never touch the ledger.',
  ])
  await eventually(() => {
    expect(existsSync(gate), first.output.stderr).toBe(true)
    expect(readFileSync(rolloutsIn(home)[0], 'utf8')).toContain('"FileChange"')
  })
  const [{ id, ending }] = await batonJson(home, ['sessions'])
  expect(ending).toBe('live')
  first.child.kill('SIGKILL')
  rmSync(gate)
  await first.finished

  expect(await batonJson(home, ['sessions'])).toMatchObject([
    { needsRecovery: true, endingLabel: expect.stringMatching(/^Killed during echo/) },
  ])
  expect(await batonJson(home, ['recover', id])).toMatchObject({
    runningCommand: command,
    prompt: expect.stringContaining('Never touch the ledger'),
    edits: [{ path: 'tax.js', verdict: 'uncommitted' }],
  })

  // A new session is told of it by the hook, and can recover it through the MCP server.
  expect(await run('Go on')).toContain('tax.js')
  expect(api.requests[1]).toContain(`baton recover ${id}`)

  const starts = installStandInAgent(home, 'codex')
  installStandInTerminal(home)
  await batonJson(home, ['open', id])
  await eventually(() => expect(starts()[0].args.slice(0, 2)).toEqual(['resume', id]))
  expect(await run(...starts()[0].args)).toMatch(/Never touch the ledger.*was running/)
  expect(await batonJson(home, ['recover', id])).toMatchObject({
    ending: 'finished',
    goal: expect.stringContaining('Add the tax module'),
  })

  // A fork is a second rollout that cannot be resumed without the first.
  await run('fork', id, 'Try another rate')
  const [fork] = await batonJson(home, ['sessions'])
  await batonJson(home, ['scan'])
  for (const rollout of rolloutsIn(home)) rmSync(rollout)
  await batonJson(home, ['restore', fork.id])
  expect(rolloutsIn(home)).toHaveLength(2)
  expect(await run('resume', fork.id, 'Once more')).toMatch(
    /Never touch the ledger.*Try another rate.*Once more/,
  )
})
