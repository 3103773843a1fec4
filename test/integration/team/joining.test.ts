import path from 'node:path'
import { expect, test } from 'vitest'
import { remoteTeam } from '../../support/team/homes'
import { tempTeam } from '../../support/team/members'
import { cloneInto, folderAt, nameUser } from '../../support/team/remotes'

const topics = (entries: { topic: string }[]) => entries.map(({ topic }) => topic)

test.each([
  ['Ana Berg', 'ana-berg', 'Ana Berg'],
  ['Ana', 'ana-2', 'Ana 2'],
  ['Ana Ruiz', 'ana-ruiz', 'Ana Ruiz 2'],
])('%s with another address is a second Ana, with her own inbox', async (name, handle, shown) => {
  const { join, anaAndBo } = remoteTeam()
  const { ana, bo } = await anaAndBo()
  const second = await join(name, 'second@example.com')
  await bo.fetch()

  const { notes } = await bo.send('For the first to ana')
  await bo.send('For the second', { recipient: 'second@example.com' })
  await second.send('From the second to bo')

  expect(await second.team()).toMatchObject({
    me: { handle, name: shown },
    isUnannounced: false,
    // A name that fits the first Ana's could be hers, on a machine with another address.
    namesakeNote:
      name === 'Ana Berg'
        ? null
        : expect.stringContaining('"Email: second@example.com" to people/ana.md'),
  })
  expect(notes).toEqual([`This goes to Ana Ruiz. ${shown} is "${handle}".`])
  expect(topics(await ana.inbox())).toEqual(['For the first'])
  expect(topics(await second.inbox())).toEqual(['For the second'])
  expect(await bo.inbox()).toMatchObject([
    { id: `2026-04-24-${handle}-from-the-second`, author: shown },
  ])
  expect(await ana.call('team.listSent', {})).toEqual([])
})

test('one address is one person under any spelling, and a new address keeps the inbox', async () => {
  const { join, anaAndBo } = remoteTeam()
  const { ana, bo } = await anaAndBo()
  await bo.fetch()
  await bo.send('Tides to ana')

  const laptop = await join('aruiz', 'Ana@Example.com')
  ana.changeEmail('ana@elsewhere.example')

  for (const one of [ana, laptop]) expect(topics(await one.inbox())).toEqual(['Tides'])
  expect((await laptop.team()).people).toHaveLength(2)
})

test('two Anas who join before either has pushed both get in', async () => {
  const { join, remote } = remoteTeam()
  const late = await join('Ana Berg', 'berg@example.com', { pushes: false })
  await join('Ana Ruiz', 'ana@example.com')

  expect((await late.push()).problems).toEqual([])

  expect(await late.team()).toMatchObject({ me: { handle: 'ana-berg' }, isUnannounced: false })
  expect(remote.git('show', 'main:people/ana.md', 'main:people/ana-berg.md')).toBe(
    '# Ana Ruiz\n\nEmail: ana@example.com\n# Ana Berg\n\nEmail: berg@example.com',
  )
})

test('a file with no address, as release 1 wrote it, belongs to whoever committed it', async () => {
  const { base, join, remote } = remoteTeam()
  const home = path.join(base, 'ana')
  nameUser(home, 'Ana Ruiz', 'ana@example.com')
  const clone = cloneInto(home, remote, 'handoffs')
  clone.git('symbolic-ref', 'HEAD', 'refs/heads/main')
  clone.push({ 'people/ana.md': '# Ana Ruiz\n' })

  const [second, first] = [
    await join('Ana', 'b@example.com'),
    await join('Ana Ruiz', 'ana@example.com'),
  ]

  expect([(await first.team()).me.handle, (await second.team()).me.handle]).toEqual([
    'ana',
    'ana-2',
  ])
})

test("in a workspace a namesake gets nobody's inbox, and Egregore's own note decides", async () => {
  const { member } = tempTeam()
  const [bo, berg] = [member('bo'), member('Ana Berg')]
  await bo.send('Tides to ana')
  await berg.fetch()

  expect(await berg.call('team.inbox', { workspace: berg.workspace })).toMatchObject({
    entries: [],
    warnings: [{ message: expect.stringContaining('"ana" is Ana Ruiz') }],
  })

  berg.core.write({ '.egregore-state.json': '{ "github_username": "ana" }' })
  expect(topics(await berg.inbox())).toEqual(['Tides'])
})

test('the command finds a recipient who joined since the last fetch', async () => {
  const { join } = remoteTeam()
  const ana = await join('Ana Ruiz', 'ana@example.com')
  const bo = await join('Bo Lindqvist', 'bo@example.com')

  await ana.baton('send', 'Tides to bo', '--briefing', 'Half.', '--yes')

  expect(topics(await bo.inbox())).toEqual(['Tides'])
})

test('a remote with SHA-256 ids can be joined, empty or not', async () => {
  const { remote, anaAndBo } = remoteTeam((base) => {
    folderAt(base, base).git('init', '--quiet', '--bare', '--object-format=sha256', 'handoffs.git')
    return folderAt(path.join(base, 'handoffs.git'), base)
  })
  const { ana, bo } = await anaAndBo()

  await bo.send('Fares')
  await ana.send('Tides to bo')

  expect(topics(await bo.inbox())).toEqual(['Tides'])
  expect(remote.git('rev-parse', 'main')).toHaveLength(64)
})

test("a new name in any of git's settings counts at once", async () => {
  const { call, workspace, core, home } = tempTeam().member('ana')
  const me = async () => (await call('team.get', { workspace })).me.handle
  const included = path.join(home, 'work.gitconfig')
  const handles = [await me()]

  for (const change of [
    ['--global', 'user.name', 'Bo'],
    ['user.name', 'Cy'],
    ['include.path', included],
    ['--file', included, 'user.name', 'Di'],
  ]) {
    core.git('config', ...change)
    handles.push(await me())
  }

  expect(handles).toEqual(['ana', 'bo', 'cy', 'cy', 'di'])
})
