import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { findOnPath } from '../../scripts/tools/programs'
import { agentHome, SOON } from '../support/agents'
import { installStandInAgent, installStandInTerminal } from '../support/stand-ins'
import { batonJson, runBaton } from '../support/baton'
import { allowPrograms, environmentFor, programsFolder } from '../support/environment'
import { startProcess } from '../support/processes'
import { needsLinux, needsPosix } from '../support/systems'

const ODD_NAME = `my "app's" $(touch ran) ;x`

function homeWithDeadSession() {
  needsPosix()
  const agents = agentHome()
  const folder = path.join(agents.home, ODD_NAME)
  const writer = agents.session(folder).prompt('Fix the build').bash('echo $(touch ran) `id`')
  agents.leaveKilled(writer)
  return {
    ...agents,
    folder,
    writer,
    id: writer.sessionId,
    starts: installStandInAgent(agents.home),
  }
}

test.runIf(process.platform === 'linux')(
  'a real xterm resumes the session in its folder',
  async () => {
    const { home, folder, id, starts } = homeWithDeadSession()
    allowPrograms(home, 'xterm')
    const server = startProcess(findOnPath('Xvfb')!, ['-displayfd', '1', '-nolisten', 'tcp'], {
      env: environmentFor(home),
    })
    onTestFinished(async () => void (await server.stop()))
    await batonJson(home, ['open', id], { env: { DISPLAY: `:${await server.firstLine()}` } })

    await expect.poll(() => starts()[0]?.args.slice(0, 2), SOON).toEqual(['--resume', id])
    expect(starts()).toMatchObject([{ cwd: folder, configDir: '' }])
    expect(starts()[0].args.slice(2)).toEqual(['--', expect.stringContaining('echo $(touch ran)')])
    expect(readdirSync(folder)).toEqual([])
  },
)

test('the printed command works in a shell, with the config folder that holds the session', async () => {
  const { home, claudeDir, folder, id, starts } = homeWithDeadSession()
  const { stdout } = await runBaton(home, ['open', id, '--print'], { env: { HOME: folder } })
  execFileSync('/bin/sh', ['-c', stdout], { cwd: home, env: environmentFor(home) })

  expect(starts()).toEqual([{ cwd: folder, configDir: claudeDir, args: ['--resume', id] }])
  expect(readdirSync(home)).not.toContain('ran')
})

test('a started agent inherits the user’s settings, and no marker of a parent session', async () => {
  const { home, id } = homeWithDeadSession()
  const seen = path.join(home, 'variables')
  writeFileSync(path.join(programsFolder(home), 'claude'), `#!/bin/sh\n/usr/bin/env > '${seen}'`)
  installStandInTerminal(home)
  const markers = [
    'CLAUDECODE',
    'CLAUDE_CODE_CHILD_SESSION',
    'CLAUDE_CODE_HOST_SESSION_ID',
    'CODEX_THREAD_ID',
  ]
  const settings = ['CLAUDE_CODE_FORCE_SESSION_PERSISTENCE', 'CLAUDE_CODE_USE_BEDROCK']
  const env = Object.fromEntries([...markers, ...settings].map((name) => [name, '1']))
  await batonJson(home, ['open', id], { env })

  const inherited = () =>
    readFileSync(seen, 'utf8')
      .match(/^(CLAUDE|CODEX)\w*/gm)
      ?.sort()
  await expect.poll(inherited, SOON).toEqual(settings)
})

test('a second click opens no second terminal', async () => {
  needsLinux('a system without a terminal')
  const { home, id } = homeWithDeadSession()
  const env = { BATON_NOW: new Date().toISOString() }
  const missing = await runBaton(home, ['open', id], { env })
  expect(missing.stderr).toContain('No terminal was found')

  installStandInTerminal(home)
  expect((await runBaton(home, ['open', id], { env })).code).toBe(0)
  expect((await runBaton(home, ['open', id], { env })).stderr).toContain('a moment ago')
})

test('a live session is never opened, nor one whose folder is gone', async () => {
  const { home, folder, id, writer, run, starts } = homeWithDeadSession()
  installStandInTerminal(home)
  const agent = run(writer)
  for (const flags of [[], ['--print']]) {
    const { code, stderr } = await runBaton(home, ['open', id, ...flags])
    expect([code, stderr]).toEqual([1, expect.stringContaining('two agents in one folder')])
  }

  await agent.kill()
  rmSync(folder, { recursive: true })
  expect((await runBaton(home, ['open', id])).stderr).toContain('which is gone')
  expect(starts()).toEqual([])
})

test('where the context is full, a new session starts on the prompt and clears the old one', async () => {
  const { home, folder, id, writer, starts } = homeWithDeadSession()
  writer.apiError('context-full').flush()
  installStandInTerminal(home)
  expect((await runBaton(home, ['open', id, '--print'])).stderr).toContain('Its context is full')

  await batonJson(home, ['open', id])
  await expect
    .poll(starts, SOON)
    .toMatchObject([{ cwd: folder, args: ['--', expect.stringContaining('Fix the build')] }])
  expect(await batonJson(home, ['sessions', '--needs-recovery'])).toEqual([])
})
