import { rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { agentHome, SOON } from '../support/agents'
import { installStandInAgent, installStandInTerminal } from '../support/stand-ins'
import { batonJson } from '../support/baton'

type Core = ReturnType<ReturnType<typeof agentHome>['openCore']>

const hasScanned = (core: Core) =>
  expect.poll(async () => (await core.call('mirror.status', {})).hasScanned, SOON).toBe(true)

test('a killed process is announced once; history and an orderly exit are not', async () => {
  const { session, run, leaveKilled, openCore } = agentHome()
  leaveKilled(
    session(undefined, { startAt: Date.now() - 60_000 })
      .prompt('Old')
      .bash('make'),
  )
  const [victim, quitter, last] = ['Victim', 'Quitter', 'Last'].map((text) =>
    session().prompt(text),
  )
  const processes = [run(victim.bash('npm test')), run(quitter), run(last)]
  const core = openCore()
  core.watch()
  await hasScanned(core)
  expect((await core.get(victim))?.live?.state).toBe('working')
  expect((await core.call('projects.list', {}))[0].isLive).toBe(true)

  await processes[0].kill()
  await expect.poll(() => core.eventsOf('died'), SOON).toHaveLength(1)
  quitter.reply('Done').endTurn()
  await processes[1].quit()
  await processes[2].kill()

  await expect
    .poll(() => core.eventsOf('died'), SOON)
    .toMatchObject([
      { sessionId: victim.sessionId, title: 'Victim', label: 'Killed during npm test' },
      { sessionId: last.sessionId, label: 'Killed before replying' },
    ])
  expect((await core.call('projects.list', {}))[0].isLive).toBe(false)
})

test('a change of status is told without any write to the transcript', async () => {
  const { session, run, openCore } = agentHome()
  const writer = session().prompt('Deploy')
  const agent = run(writer)
  const core = openCore()
  core.watch()
  await hasScanned(core)
  const labels: unknown[] = []
  core.subscribe(() => void core.get(writer).then((seen) => labels.push(seen?.endingLabel), String))

  agent.setStatus({ status: 'waiting', waitingFor: 'permission prompt' })
  await expect.poll(() => labels, SOON).toContain('Waiting for you')
})

test('a reused process id does not make a session live', async () => {
  const { session, register, openCore } = agentHome()
  const writer = session().prompt('Fix it').bash('npm test')
  register(writer, process.pid, { procStart: '1', startedAt: Date.now() - 86_400_000 })

  expect(await openCore().look(writer)).toMatchObject({ ending: 'cut-off', needsRecovery: true })
})

test('a process stays live when its entry is half written, or swept', async () => {
  const { session, run, openCore } = agentHome()
  const writer = session().prompt('Fix it').bash('npm test')
  const { entry } = run(writer)
  const core = openCore()
  expect((await core.look(writer)).ending).toBe('live')

  writeFileSync(entry, '{"pid":')
  expect((await core.look(writer)).ending).toBe('live')
  rmSync(entry)
  expect((await core.look(writer)).ending).toBe('live')
})

test('after /clear the process holds only the new session', async () => {
  const { session, run, openCore } = agentHome()
  const before = session().prompt('One').reply('Done').endTurn()
  const agent = run(before, 'idle')
  const core = openCore()
  await core.look(before)

  before.exit().flush()
  const after = session().prompt('Two').flush()
  agent.setStatus({ sessionId: after.sessionId })
  expect((await core.look(before)).ending).toBe('finished')
  expect((await core.look(after)).ending).toBe('live')
})

test('a session in a container is given up only after 30 quiet minutes', async () => {
  const { session, register, openCore } = agentHome()
  const writer = session(undefined, { startAt: Date.now() - 60_000 }).prompt('Fix it')
  register(writer, 7, { pidDomain: 'linux:0123:pid:[1]' })
  let shiftMs = 0
  const core = openCore({ clock: () => Date.now() + shiftMs })
  expect(await core.look(writer)).toMatchObject({ ending: 'unknown', needsRecovery: false })
  await expect(core.call('terminal.plan', { id: writer.sessionId })).rejects.toThrow('two agents')

  shiftMs = 30 * 60_000
  expect(await core.look(writer)).toMatchObject({ ending: 'cut-off', needsRecovery: true })
})

test('after a reboot, five live sessions are announced once and can all be reopened', async () => {
  const { home, session, run, openCore } = agentHome()
  const idle = (name: string) => session(path.join(home, name)).prompt(name).reply('Ok').endTurn()
  const writers = ['a', 'b', 'c', 'd', 'e'].map(idle)
  const agents = writers.map((writer) => run(writer, 'idle'))
  const closedEarlier = idle('f')
  const earlierAgent = run(closedEarlier, 'idle')
  let shiftMs = -10 * 60_000
  const before = openCore({ bootId: async () => 'earlier', clock: () => Date.now() + shiftMs })
  before.watch()
  await hasScanned(before)
  await earlierAgent.quit()
  await before.look(closedEarlier)
  shiftMs = 0

  // Baton lives to see two of them go. Two more end after it, and one loses power.
  await Promise.all([agents[0].quit(), agents[1].quit()])
  await before.look(writers[0])
  expect(await before.call('reboot.sessions', {})).toEqual([])
  await before.close()
  await Promise.all([agents[2].quit(), agents[3].quit(), agents[4].kill()])

  const after = openCore()
  after.watch()
  await expect
    .poll(() => after.eventsOf('rebooted'), SOON)
    .toEqual([{ type: 'rebooted', sessionCount: 5 }])
  expect(after.eventsOf('died')).toEqual([])
  await after.close()

  installStandInTerminal(home)
  const starts = installStandInAgent(home)
  expect(await batonJson(home, ['reopen'])).toHaveLength(5)
  await batonJson(home, ['reopen', '--all'])
  await expect
    .poll(
      () =>
        starts()
          .map(({ cwd, args }) => [path.basename(cwd), ...args])
          .sort(),
      SOON,
    )
    .toEqual(writers.map(({ sessionId }, at) => ['abcde'[at], '--resume', sessionId]))
  expect(await batonJson(home, ['reopen'])).toEqual([])
})
