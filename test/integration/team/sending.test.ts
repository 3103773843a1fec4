import { ChildProcess } from 'node:child_process'
import { chownSync, existsSync, readdirSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import path from 'node:path'
import { expect, test, vi } from 'vitest'
import { programsFolder } from '../../support/environment'
import { BRIEFING, type Member, standIn, tempTeam } from '../../support/team/members'
import type { Folder } from '../../support/team/remotes'

const FILE = 'handoffs/2026-04/24-ana-tides.md'
const INDEX = 'handoffs/index.md'

const entriesIn = (remote: Folder) => remote.git('show', `main:${INDEX}`).split('\n').slice(2)
const handoffsIn = (remote: Folder) =>
  remote.git('ls-tree', '--name-only', 'main', 'handoffs/2026-04/').split('\n').filter(Boolean)
const hookOf = (remote: Folder) => path.join(remote.folder, 'hooks', 'pre-receive')

function expectSettled({ memory }: Member, status = '') {
  expect(memory.git('status', '--porcelain')).toBe(status)
  expect([memory.branch(), memory.git('stash', 'list')]).toEqual(['main', ''])
  expect(readdirSync(path.join(memory.folder, '.git')).join()).not.toMatch(/rebase|MERGE_HEAD/)
}

test('a handoff is written, indexed, committed and pushed', async () => {
  const { member, remotes } = tempTeam()
  const ana = member('ana')

  const sent = await ana.send('Tides to Bo Lindqvist')

  expect(sent).toMatchObject({ state: 'sent', status: 'saved · pushed', warnings: [] })
  expect(sent.result).toEqual({
    mode: 'local',
    file: FILE,
    absFile: path.join(ana.workspace, 'memory', FILE),
    sessionId: '2026-04-24-ana-tides',
    resolved: 0,
    graphStatus: 'skipped',
    memoryStatus: 'ok',
    notifyStatus: 'skipped',
    artifactUrl: null,
    recipient: 'bo',
    topic: 'Tides',
    author: 'ana',
    subgraph: null,
    artifacts: [],
  })
  const commits =
    `**Commit**: ${ana.core.git('rev-parse', 'HEAD')} on develop in egregore\n` +
    `**Commit**: ${ana.ferry.git('rev-parse', 'HEAD')} on main in ferry\n`
  expect(remotes.memory.git('show', `main:${FILE}`)).toBe(
    `# Handoff: Tides\n\n**Date**: 2026-04-24\n**Author**: Ana Ruiz\n**To**: bo\n${commits}\n## Briefing\n\n${BRIEFING}`,
  )
  expect(entriesIn(remotes.memory)).toEqual(['- **2026-04-24** — ana: Tides (handoff to bo)'])
  expect(remotes.memory.git('log', '-1', '--format=%an: %s')).toBe(
    'Ana Ruiz: Handoff: Tides (to bo)',
  )
  expectSettled(ana)
})

test('without leave nothing is committed or pushed, until the user allows it', async () => {
  const { member, remotes } = tempTeam()
  const ana = member('ana')
  const { id } = await ana.save('Tides')

  expect(await ana.deliver(id, { mayPush: false })).toMatchObject({
    state: 'unsent',
    warnings: [],
    result: { memoryStatus: 'skipped (--no-push)' },
  })
  expect(ana.memory.git('log', '--format=%s')).toBe('Start')

  await ana.send('Holidays')
  expect(entriesIn(remotes.memory)).toEqual([expect.stringContaining('Holidays')])

  await ana.allow('push')
  expect((await ana.deliver(id, { mayPush: false })).state).toBe('sent')
  expect(entriesIn(remotes.memory)).toHaveLength(2)
})

test('an unknown recipient is saved unaddressed, and the card says so', async () => {
  const ana = tempTeam().member('ana')

  const { result, notes } = await ana.send('Tides', { recipient: 'Zed' })

  expect(result.recipient).toBeNull()
  expect(notes).toEqual(['Zed is not in memory/people/, so this is saved unaddressed.'])
  expect(ana.memory.read(FILE)).not.toContain('**To**')
  expect(ana.memory.read(INDEX)).toContain('ana: Tides (handoff)\n')
})

test('a name that is taken gets -2, then -3', async () => {
  const ana = tempTeam().member('ana')

  const saved = await Promise.all([ana.save('Tides'), ana.save('Tides'), ana.save('Tides')])

  expect(saved.map(({ id }) => id.slice(15)).sort()).toEqual(['tides', 'tides-2', 'tides-3'])
  expect(ana.memory.read(INDEX).match(/Tides/g)).toHaveLength(3)
})

test('Repo State has the repositories that are off their base or dirty', async () => {
  const { call, workspace, core, ferry } = tempTeam().member('ana')
  const preview = (folder?: string) =>
    call('team.preview', { workspace, folder, draft: { topic: 'Tides', briefing: BRIEFING } })

  core.write({ '.env': 'A=1' })
  expect((await preview()).text).not.toContain('Repo State')

  core.write({ 'README.md': 'changed' })
  ferry.git('checkout', '-qb', 'dev/ana/tides')
  ferry.commit({ 'a.ts': '' })
  expect(await preview(ferry.folder)).toMatchObject({
    text: expect.stringContaining('**Project**: ferry'),
    repos: [
      { repo: 'egregore', branch: 'develop', pr: null, base: 'develop' },
      { repo: 'ferry', branch: 'dev/ana/tides', pr: null, base: 'main' },
    ],
    notes: ['egregore has uncommitted changes.', 'ferry has unpushed commits.'],
  })

  ferry.git('checkout', '-q', '--detach')
  expect((await preview()).repos.map(({ repo }) => repo)).toEqual(['egregore'])
})

test('people who send at once all get through, each with an index line', async () => {
  const { member, remotes } = tempTeam()
  const senders = ['ana', 'bo', 'cy', 'Di Novak', 'Ed Shah'].map((name) => member(name))

  const sent = await Promise.all(senders.map((one) => one.send('Tides to bo')))

  expect(sent.map(({ state }) => state)).toEqual(Array(5).fill('sent'))
  expect([handoffsIn(remotes.memory).length, new Set(entriesIn(remotes.memory)).size]).toEqual([
    5, 5,
  ])
  expect(remotes.memory.git('log', '--merges')).toBe('')
  senders.forEach((one) => expectSettled(one))
})

test('the same name from two machines keeps both handoffs', async () => {
  const { member, remotes } = tempTeam()
  const [desk, laptop, bo] = [member('ana'), member('ana'), member('bo')]

  await desk.send('Tides to bo', { briefing: 'From the desk.' })
  const second = await laptop.send('Tides to bo', { briefing: 'From the laptop.' })

  expect(second).toMatchObject({ state: 'sent', result: { sessionId: '2026-04-24-ana-tides-2' } })
  expect(remotes.memory.git('show', `main:${FILE}`)).toContain('desk')
  expect(laptop.memory.read(second.result.file)).toContain('laptop')
  await bo.fetch()
  expect(await bo.inbox()).toHaveLength(2)
  expectSettled(laptop)
})

test('unrelated changes are neither committed nor lost', async () => {
  const { member, remotes } = tempTeam()
  const [ana, bo] = [member('ana'), member('bo')]
  bo.memory.commit({ 'notes.md': bo.memory.read('notes.md').replace('one', 'ONE') })
  await bo.send('Holidays')
  ana.memory.write({ 'people/cy.md': '# Staged\n' })
  ana.memory.git('add', 'people/cy.md')
  ana.memory.write({
    'people/cy.md': '# Staged\nand changed again\n',
    'notes.md': ana.memory.read('notes.md').replace('seven', 'SEVEN'),
    'draft.md': 'untracked',
    [INDEX]: '# Handoffs\n\n- **2026-04-23** — ana: Not ready (handoff)\n',
  })

  expect(await ana.send('Tides')).toMatchObject({ state: 'sent', notes: [] })

  expect(remotes.memory.git('show', '--name-only', '--format=')).toBe(`${FILE}\n${INDEX}`)
  expect(entriesIn(remotes.memory).join()).not.toContain('Not ready')
  expect(ana.memory.read('notes.md')).toMatch(/^ONE[^]*SEVEN/)
  expect(ana.memory.read(INDEX).match(/Not ready|Tides|Holidays/g)).toHaveLength(3)
  expect(ana.memory.git('show', ':people/cy.md')).toBe('# Staged')
  expectSettled(ana, ` M ${INDEX}\n M notes.md\nMM people/cy.md\n?? draft.md`)
})

test('a conflicting uncommitted change stays, and handoffs still get through once each', async () => {
  const { member, remotes } = tempTeam()
  const [ana, bo] = [member('ana'), member('bo')]
  bo.memory.push({ 'notes.md': 'theirs\n' })
  ana.memory.write({ 'notes.md': 'mine\n' })

  const sent = await ana.send('Tides')
  await ana.send('Holidays')

  expect(sent).toMatchObject({
    state: 'sent',
    notes: [expect.stringContaining('notes.md conflict')],
  })
  expect([handoffsIn(remotes.memory).length, entriesIn(remotes.memory).length]).toEqual([2, 2])
  expect(ana.memory.read('notes.md')).toBe('mine\n')
  expectSettled(ana, ' M notes.md')

  ana.memory.git('checkout', 'notes.md')
  expect((await ana.fetch()).problems).toEqual([])
  expect(ana.memory.git('rev-parse', 'HEAD')).toBe(remotes.memory.git('rev-parse', 'main'))
})

test('a conflicting commit leaves no rebase half done', async () => {
  const { member } = tempTeam()
  const [ana, bo] = [member('ana'), member('bo')]
  bo.memory.push({ 'notes.md': 'theirs\n' })
  ana.memory.commit({ 'notes.md': 'mine\n' }, 'My notes')

  const { warnings } = await ana.send('Tides')

  expect(warnings[0]?.message).toContain("conflicts with the team's in notes.md")
  expect(ana.memory.git('log', '--format=%s')).toBe('Handoff: Tides\nMy notes\nStart')
  expectSettled(ana)
})

test('a memory on another branch is not committed to', async () => {
  const ana = tempTeam().member('ana')
  ana.memory.git('checkout', '-qb', 'tidying')

  expect((await ana.send('Tides')).warnings[0]?.message).toContain('is on tidying, not on main')
  expect(ana.memory.git('log', '--all', '--format=%s')).toBe('Start')
})

// Only root can give a folder away.
test.runIf(process.getuid?.() === 0)("another user's memory is named as that", async () => {
  const ana = tempTeam().member('ana')
  chownSync(ana.memory.folder, 12345, 12345)

  expect((await ana.fetch()).problems).toEqual([expect.stringContaining('git does not trust')])
})

test('sending takes at most 20 starts of git, a fetch without news 3, and the inbox none', async () => {
  const ana = tempTeam().member('ana')
  const starts = vi.spyOn(ChildProcess.prototype as ChildProcess & { spawn: () => void }, 'spawn')

  expect((await ana.send('Tides to bo')).state).toBe('sent')
  expect(starts.mock.calls.length).toBeLessThanOrEqual(20)

  starts.mockClear()
  expect((await ana.fetch()).hasFetched).toBe(true)
  expect(starts.mock.calls.length).toSatisfy((count) => count > 0 && count <= 3)

  starts.mockClear()
  await ana.inbox()
  expect(starts).not.toHaveBeenCalled()
})

test('a rejected push is tried three times, and shows the last ten lines', async () => {
  const { member, remotes } = tempTeam()
  const ana = member('ana')
  const script = 'for (let n = 1; n <= 30; n++) console.error(`rule ${n}`); process.exit(1)'
  const pushes = standIn(hookOf(remotes.memory), script)

  const { result, warnings, status } = await ana.send('Tides')

  expect([result.memoryStatus, status, pushes().length]).toEqual(['failed', 'saved', 3])
  expect(warnings).toMatchObject([
    { message: expect.stringMatching(/only on this machine.*hook declined/) },
  ])
  expect(warnings[0]?.lines).toHaveLength(10)
  expect(warnings[0]?.lines).toContain('remote: rule 30')
  expect(ana.memory.git('log', '-1', '--format=%s')).toBe('Handoff: Tides')
  expectSettled(ana)
})

test('offline, a handoff is saved, survives a restart and is sent again once', async () => {
  const { member, remotes } = tempTeam()
  const [ana, bo] = [member('ana'), member('bo')]
  const { workspace } = ana
  await bo.send('Holidays')
  renameSync(remotes.memory.folder, `${remotes.memory.folder}.away`)

  const first = await ana.send('Tides to bo')
  const repeated = await ana.send('Tides to bo')
  await ana.send('Fares')
  await ana.app.close()
  const { call } = ana.restart()

  expect(repeated.id).toBe(first.id)
  expect(await call('team.unsent', { workspace })).toMatchObject([
    { card: { topic: 'Fares' } },
    {
      id: first.id,
      state: 'unsent',
      warnings: [{ message: expect.stringContaining('push failed') }],
    },
  ])

  renameSync(`${remotes.memory.folder}.away`, remotes.memory.folder)
  await call('team.deliver', { workspace, id: first.id, mayPush: true })
  await call('team.deliver', { workspace, id: first.id, mayPush: true })

  expect(await call('team.unsent', { workspace })).toEqual([])
  expect([handoffsIn(remotes.memory).length, entriesIn(remotes.memory).length]).toEqual([3, 3])
  expectSettled(ana)
})

test('with no remote a handoff can be dismissed too', async () => {
  const ana = tempTeam().member('ana')
  const { workspace } = ana
  ana.memory.git('remote', 'remove', 'origin')

  const { id, warnings } = await ana.send('Tides')
  await ana.call('team.dismiss', { workspace, id })

  expect(warnings[0]?.message).toContain('has no remote named origin')
  expect(await ana.call('team.unsent', { workspace })).toEqual([])
  expect(ana.memory.git('log', '-1', '--format=%s')).toBe('Start')
})

test('git cannot ask for a password, and no password is shown', async () => {
  const { member, base } = tempTeam()
  const askpass = path.join(base, 'askpass')
  const asked = standIn(askpass, '')
  const ana = member('ana', { GIT_ASKPASS: askpass, SSH_ASKPASS: askpass })
  const ssh = standIn(
    path.join(programsFolder(ana.home), 'ssh'),
    `const { SSH_ASKPASS, GIT_ASKPASS, GIT_TERMINAL_PROMPT } = process.env
    let terminal = 'a terminal'
    try { require('node:fs').openSync('/dev/tty') } catch { terminal = 'no terminal' }
    console.error('Permission denied: ' + [terminal, SSH_ASKPASS, GIT_ASKPASS, GIT_TERMINAL_PROMPT])
    console.error('at https://ana:hunter2@git.invalid/memory')
    process.exit(255)`,
  )
  ana.memory.git('remote', 'set-url', 'origin', 'git@git.invalid:memory.git')

  const { warnings } = await ana.send('Tides')

  expect(warnings[0]?.message).toContain('Permission denied: no terminal,,,0')
  expect(ssh().at(-1)).toContain('BatchMode=yes')
  expect(asked()).toEqual([])
  expect(JSON.stringify([warnings, ana.app.logged])).not.toContain('hunter2')
})

test('secrets are hidden before anything is written', async () => {
  const ana = tempTeam().member('ana', { EGREGORE_API_KEY: 'plainword' })

  const { notes } = await ana.send('Tides', {
    briefing: 'Use DB_PASSWORD=s3cr3t-Tid3s with plainword.',
  })

  expect(ana.memory.read(FILE)).toContain('Use DB_PASSWORD=[hidden] with [hidden].')
  expect(notes).toEqual(['2 secrets hidden.'])
})

test('a link out of the memory is not written through, and nothing is half saved', async () => {
  const ana = tempTeam().member('ana')
  rmSync(path.join(ana.memory.folder, INDEX))
  symlinkSync(path.join(ana.workspace, 'README.md'), path.join(ana.memory.folder, INDEX))

  await expect(ana.save('Tides')).rejects.toThrow(
    /not saved.*leads out of the memory.*The log is in/,
  )

  expect(ana.core.read('README.md')).toBe('Harbour\n')
  expect(existsSync(path.join(ana.memory.folder, FILE))).toBe(false)
  expect(ana.app.logged).toHaveLength(1)
})
