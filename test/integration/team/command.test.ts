import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { batonJson, runBaton } from '../../support/baton'
import { tempFolder } from '../../support/folders'
import { tempTeam } from '../../support/team/members'
import { bareRemote, cloneInto, handoffFiles, nameUser } from '../../support/team/remotes'

function homeOf(name: string) {
  const home = tempFolder()
  nameUser(home, name)
  return home
}

test('two homes and an empty remote go from joining and sending to pick-up and done', async () => {
  const base = tempFolder()
  const remote = bareRemote(base, 'handoffs', 'master')
  const code = bareRemote(base, 'ferry', 'main', { 'README.md': 'Ferry' })
  const [ana, bo] = [homeOf('Ana Ruiz'), homeOf('Bo Lindqvist')]
  const [hers, his] = [cloneInto(ana, code, 'ferry'), cloneInto(bo, code, 'my-ferry')]
  const team = (home: string, cwd: string, ...args: string[]) =>
    batonJson(home, ['team', ...args], { cwd })

  expect(await team(ana, ana, 'init', remote.folder)).toMatchObject({
    name: 'handoffs',
    isUnannounced: true,
  })
  expect(remote.git('branch')).toBe('')
  await team(bo, bo, 'init', remote.folder, '--yes')
  expect((await team(ana, ana, 'init', remote.folder, '--yes')).people).toHaveLength(2)
  const { stdout } = await runBaton(ana, ['team', 'status'])
  expect(stdout).toMatch(/^push: off\n[^]*^Not set up: graph, notify, /m)
  expect(stdout).not.toContain('egregore.json')

  hers.git('checkout', '-qb', 'tides')
  hers.push({ 'tides.ts': 'export const tides = []\n' })
  const briefing = ['--briefing', 'Half imported.', '--next', 'Fill `tides.ts`']
  const sent = await team(ana, hers.folder, 'send', 'Tides to bo', ...briefing, '--yes')
  expect(sent).toMatchObject({ memoryStatus: 'ok', recipient: 'bo' })

  const [entry, ...others] = await team(bo, bo, 'inbox')
  expect([entry, others]).toMatchObject([
    { id: sent.sessionId, topic: 'Tides', author: 'Ana Ruiz', status: 'pending' },
    [],
  ])
  expect((await team(bo, his.folder, 'pick-up', entry.id)).checkouts).toMatchObject([
    { state: 'planned' },
  ])
  expect(his.branch()).toBe('main')

  const picked = await team(bo, his.folder, 'pick-up', entry.id, '--yes')
  expect([his.branch(), picked.validation.counts.broken]).toEqual(['tides', 0])
  expect(picked.resume.prompt).toContain('Fill `tides.ts`')
  expect((await batonJson(bo, ['resume', entry.workspace])).sources).toEqual([entry.path])
  expect(await batonJson(bo, ['search', 'imported'])).toMatchObject([{ kind: 'handoff' }])

  expect(
    await team(bo, bo, 'triage', entry.id, '--status', 'done', '--note', 'Filled'),
  ).toMatchObject({
    id: entry.id,
    status: 'done',
    note: 'Filled',
  })
  expect(await team(bo, bo, 'inbox')).toEqual([])
})

test('joining fails cleanly on a missing remote, and takes another name', async () => {
  const { remotes } = tempTeam()
  const home = homeOf('Ana Berg')

  const missing = await runBaton(home, ['team', 'init', path.join(home, 'nowhere.git')])

  expect(missing.code).toBe(1)
  expect((await runBaton(home, ['team', 'inbox'])).stderr).toMatch(
    /^baton: .* belongs to no team.*\n$/,
  )
  expect(
    (await batonJson(home, ['team', 'init', remotes.memory.folder, '--name', 'Berg'])).me.handle,
  ).toBe('berg')
})

test('one command gives one card, with warnings above and the local view below', async () => {
  const ana = tempTeam().member('ana')
  const send = (topic: string) =>
    ana.baton(['team', 'send', topic, '--briefing', 'Half.', '--yes'], ana.ferry.folder)

  const { stdout, stderr } = await send('Tides to bo')
  ana.memory.git('remote', 'remove', 'origin')
  const failed = await send('Fares')

  expect(stdout).toMatch(
    /^┌─+┐\n│ {2}⇌ HANDOFF SENT[^{}┌]*✓ saved · pushed +│\n└─+┘\nView: [^\n]*\/view handoff tides\n$/,
  )
  expect([stderr, failed.code]).toEqual(['', 0])
  expect(failed.stdout).toMatch(
    /^⚠ The push failed[^]*┌[^]*✓ saved +│[^]*baton team retry 2026-04-24-ana-fares/,
  )
  expect((await ana.baton(['team', 'unsent'])).stdout).toMatch(/ana-fares +saved +The push failed/)
})

test('allow shows what goes where before it takes effect, and retry then pushes', async () => {
  const { member, remotes } = tempTeam()
  const ana = member('ana')
  const json = async (...args: string[]) =>
    JSON.parse((await ana.baton(['team', ...args, '--json'])).stdout)
  expect((await json('send', 'Tides', '--briefing', 'Half.')).memoryStatus).toBe(
    'skipped (--no-push)',
  )

  expect((await ana.baton(['team', 'allow', 'push'])).stdout).toContain(
    `Where: ${remotes.memory.folder}`,
  )
  expect(await json('retry')).toMatchObject([{ memoryStatus: 'skipped (--no-push)' }])

  await json('allow', 'push', '--yes')
  expect(await json('retry')).toMatchObject([{ memoryStatus: 'ok' }])
  expect(await json('deny', 'push')).toMatchObject([{ kind: 'push', state: 'off' }])
})

test('with no topic the open handoffs come first, and each has a card and a page', async () => {
  const bo = tempTeam().member('bo')
  const topics = ['Tides', 'Fares', 'Holidays']
  bo.memory.write(handoffFiles(topics.map((topic) => ({ date: '2026-04-24', topic }))))
  await bo.triage('2026-04-24-ana-f', 'read')
  await bo.triage('2026-04-24-ana-h', 'done')

  const bare = await bo.baton(['team', 'send'])
  const all = await bo.baton(['team', 'inbox', '--all'])
  const folder = tempFolder()
  const shown = await bo.baton(['team', 'show', '2026-04-24-ana-t', '--html', folder])

  expect([bare.code, bare.stdout]).toEqual([2, ''])
  expect(bare.stderr).toMatch(/^2 open handoffs for you[^]*Tides[^]*Fares/)
  expect(all.stdout).toMatch(/● pending.*Tides\n◐ read.*Fares\n○ done.*Holidays\n/)
  expect(shown.stdout).toContain('⇌ HANDOFF FROM ANA RUIZ')
  expect(readFileSync(path.join(folder, readdirSync(folder)[0]!), 'utf8')).toContain(
    '<p>About Tides.</p>',
  )
})

test('a broken workspace fails with one line that names the file, and writes nothing', async () => {
  const ana = tempTeam().member('ana')
  ana.core.write({ 'egregore.json': '{ "mode": ' })

  const { code, stderr } = await ana.baton([
    'team',
    'send',
    'Tides',
    '--briefing',
    'Half.',
    '--yes',
  ])

  expect([code, ana.memory.git('status', '--porcelain')]).toEqual([1, ''])
  expect(stderr).toMatch(/^baton: Cannot use .*egregore\.json: [^\n]+\n$/)
})

test('a session gives topic and draft, and an empty one writes nothing', async () => {
  const ana = tempTeam().member('ana')
  const [busy, empty] = [
    ana.app.session({ cwd: ana.ferry.folder }),
    ana.app.session({ cwd: ana.ferry.folder }),
  ]
  busy.prompt('Import the tide tables for the winter timetable').title('Import the tides')
  busy.todos([{ content: 'Read February', status: 'pending' }]).flush()
  empty.prompt('hi').reply('Hello!').endTurn().flush()

  const refused = await ana.baton(['team', 'send', '--session', empty.sessionId])
  expect([refused.code, ana.memory.git('status', '--porcelain')]).toEqual([1, ''])
  expect(refused.stderr).toContain('To leave a note, give --briefing')

  await ana.baton(['team', 'send', '--session', busy.sessionId, '--to', 'bo'])
  expect(ana.memory.read('handoffs/2026-04/24-ana-import-the-tides.md')).toMatch(
    /To\*\*: bo\n\*\*Project\*\*: ferry[^]*Import the tide tables[^]*1\. .*Read February/,
  )
})

test("forgetting a team's project says that it also leaves the team", async () => {
  const home = homeOf('Ana Ruiz')
  const remote = bareRemote(tempFolder(), 'handoffs', 'master')
  const { workspace } = await batonJson(home, ['team', 'init', remote.folder, '--yes'])

  const { stderr } = await runBaton(home, ['forget', workspace, '--yes'])

  expect(stderr).toContain(
    'you left the team handoffs. Your statuses, notes and consents are erased.',
  )
})
