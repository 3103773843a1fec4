import { cpSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { runBaton } from '../support/baton'
import { openCore } from '../support/core'
import { tempFolder, writeFiles } from '../support/folders'
import { tempRepo } from '../support/repo'

const handoff = (step: string) => `# Handoff\n\n## Next steps\n- ${step}\n`

async function shop() {
  const core = openCore()
  const repo = await tempRepo(path.join(core.home, 'code/shop'))
  await repo.commit({ 'HANDOFF.md': handoff('go on'), 'src/main.ts': '' })
  core
    .session({ cwd: repo.path('src') })
    .prompt('alpaca')
    .flush()
  await core.scan()
  return { core, repo }
}

test('a mistyped folder does not stand for the repository above it, and a deleted one does', async () => {
  const { core, repo } = await shop()
  rmSync(repo.path('src'), { recursive: true })

  expect(await core.call('sessions.list', { project: repo.path('src') })).toHaveLength(1)
  expect(await core.call('sessions.list', { project: repo.path('srx') })).toEqual([])
  await expect(
    core.call('prompts.resume', { target: { folder: repo.path('srx') } }),
  ).rejects.toThrow('no handoff and no session')
})

test('dotfiles in a home that is reached by a link do not take in the folders below', async () => {
  const dotfiles = await tempRepo()
  const home = path.join(tempFolder(), 'home')
  symlinkSync(dotfiles.folder, home)
  mkdirSync(dotfiles.path('notes'))
  const core = openCore(home)
  core
    .session({ cwd: dotfiles.path('notes') })
    .prompt('alpaca')
    .flush()
  await core.scan()

  expect(await core.call('projects.list', {})).toMatchObject([{ path: dotfiles.path('notes') }])
})

test('a subfolder stands for the plain project above it, unless it is a repository or excluded', async () => {
  const core = openCore()
  writeFiles(core.home, { 'notes/HANDOFF.md': handoff('Sort the drafts'), 'notes/a/b/c.md': '' })
  writeFiles(core.home, { 'notes/private/diary.md': '', 'loose/a.md': '' })
  await tempRepo(path.join(core.home, 'notes/tool'))
  core.session({ cwd: core.home }).prompt('alpaca').flush()
  await core.call('projects.forget', { path: '~/notes/private' })
  const baton = (folder: string, command = 'resume') =>
    runBaton(core.home, [command], { cwd: path.join(core.home, folder) })

  expect(await baton('notes/a/b')).toMatchObject({
    stdout: expect.stringContaining('Sort the drafts'),
    stderr: expect.stringContaining('Using the project in ~/notes.'),
  })
  expect((await baton('notes/a', 'validate')).stdout).toContain('~/notes/HANDOFF.md')
  for (const folder of ['notes/tool', 'notes/private', 'loose'])
    expect((await baton(folder)).code, folder).toBe(1)
})

describe('a plain folder that joins a repository', () => {
  async function plainFolder() {
    const core = openCore()
    core.session().prompt('alpaca').flush()
    for (const step of ['first', 'second']) {
      writeFiles(core.home, { 'code/shop/HANDOFF.md': handoff(step) })
      await core.scan()
    }
    return core
  }

  test('takes every version of its handoffs along', async () => {
    const core = await plainFolder()
    const { folder: project } = await tempRepo(path.join(core.home, 'code'))

    for (const rebuild of [false, true]) {
      await core.call('mirror.scan', { rebuild })
      expect(await core.call('handoffs.list', { project, versions: true })).toHaveLength(2)
    }
  })

  test('stays out if it was forgotten', async () => {
    const core = await plainFolder()
    await core.call('projects.forget', { path: '~/code/shop' })
    await tempRepo(path.join(core.home, 'code'))

    expect(await core.scan()).toMatchObject({ sessions: 0, handoffs: 0 })
  })
})

describe('a project that is now elsewhere', () => {
  test('keeps its sessions, handoffs and pin if its folder was moved', async () => {
    const { core, repo } = await shop()
    await core.call('projects.pin', { path: repo.folder, isPinned: true })
    const moved = path.join(core.home, 'store')
    renameSync(repo.folder, moved)
    await core.scan()
    core.session({ cwd: moved }).prompt('bison').flush()

    for (const rebuild of [false, true]) {
      await core.call('mirror.scan', { rebuild })
      expect(await core.call('projects.list', {})).toMatchObject([
        { path: moved, sessionCount: 2, handoffCount: 1, isPinned: true, nextStep: 'go on' },
      ])
    }
  })

  test('is known by a command in its new place, where its edits are then checked', async () => {
    const core = openCore()
    const [first, second, third] = ['a', 'b', 'c'].map((name) => path.join(core.home, name))
    writeFiles(first, { 'tax.ts': 'round()\n' })
    const { sessionId: id } = core
      .session({ cwd: first })
      .prompt('Round the taxes')
      .write('tax.ts', 'round()\n')
      .flush()
    await core.scan()

    for (const [from, project] of [
      [first, second],
      [second, third],
    ]) {
      renameSync(from, project)
      await core.call('mirror.refresh', { scope: { project } })
      expect(await core.call('sessions.list', { project })).toMatchObject([{ id }])
      expect((await core.call('recovery.get', { id })).edits).toMatchObject([{ isOnDisk: true }])
    }
  })

  test('stays apart from a copy, which may be other work', async () => {
    const { core, repo } = await shop()
    const copy = path.join(core.home, 'store')
    cpSync(repo.folder, copy, { recursive: true })
    rmSync(repo.folder, { recursive: true })
    core.session({ cwd: copy }).prompt('bison').flush()

    expect(await core.scan()).toMatchObject({ projects: 2 })
  })
})

describe('forgetting a project', () => {
  test('keeps out later sessions, even once their worktree is removed', async () => {
    const { core, repo } = await shop()
    await core.call('projects.forget', { path: repo.folder })
    const worktree = path.join(core.home, 'hotfix')
    repo.raw('worktree', 'add', worktree)
    core.session({ cwd: worktree }).prompt('bison').flush()
    await core.scan()

    repo.raw('worktree', 'remove', worktree)

    expect(await core.scan()).toMatchObject({ projects: 0, sessions: 0 })
  })

  test('takes a moved one by its new place alone, and keeps it out of the old one too', async () => {
    const { core, repo } = await shop()
    const moved = path.join(core.home, 'store')
    renameSync(repo.folder, moved)
    core.session({ cwd: moved }).prompt('bison').flush()
    await core.scan()

    await expect(core.call('projects.forget', { path: repo.folder })).rejects.toThrow(
      `has moved to ${moved}`,
    )
    expect(await core.call('projects.forget', { path: moved })).toMatchObject({ sessions: 2 })

    writeFiles(repo.folder, { 'README.md': 'Something else' })
    expect(await core.scan()).toMatchObject({ sessions: 0 })
  })

  test('refuses a file, and says what a folder stood for', async () => {
    const { core, repo } = await shop()
    const baton = (...args: string[]) => runBaton(core.home, args, { cwd: repo.folder })

    expect(await baton('forget', 'HANDOFF.md', '--yes')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('is not a folder'),
    })
    expect((await baton('forget', '..', '--yes')).stderr).toContain(
      '~/code/shop is a project of its own, and stays',
    )
    expect((await baton('forget', 'src', '--yes')).stdout).toContain(
      'Forgot 1 session and 1 handoff of ~/code/shop,',
    )
    for (const command of ['resume', 'pin'])
      expect(await baton(command, '.')).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('is excluded'),
      })
  })
})

test('project: takes a whole name before a part, and any folder of the project', async () => {
  const { core, repo } = await shop()
  for (const name of ['shop-admin', 'Übung'])
    core
      .session({ cwd: path.join(core.home, 'code', name) })
      .prompt('alpaca')
      .flush()
  symlinkSync(repo.folder, path.join(core.home, 'link'))
  await core.scan()
  const projectsFor = async (value: string) =>
    (await core.search(`alpaca project:${value}`))
      .map(({ project }) => path.basename(project))
      .sort()

  for (const value of ['shop', '~/code/shop', '~/code/shop/src', '~/link/'])
    expect(await projectsFor(value), value).toEqual(['shop'])
  expect(await projectsFor('sho')).toEqual(['shop', 'shop-admin'])
  expect(await projectsFor('~/code')).toHaveLength(3)
  expect(await projectsFor('übung')).toEqual(['Übung'])
  expect(await core.call('search.query', { query: 'alpaca project:blog' })).toMatchObject({
    hits: [],
    notes: ['No project matches project:blog.'],
  })
})

test('an empty .git neither joins the folders below it nor hides a handoff', async () => {
  const core = openCore()
  const inScratch = (name: string) => path.join(core.home, 'scratch', name)
  writeFiles(inScratch('.'), { 'one/docs/HANDOFF.md': handoff('go on'), 'two/a.txt': '' })
  for (const name of ['.', 'one/docs']) mkdirSync(path.join(inScratch(name), '.git'))
  for (const name of ['one', 'two'])
    core
      .session({ cwd: inScratch(name) })
      .prompt(name)
      .flush()
  await core.scan()

  const projects = await core.call('projects.list', {})
  expect(projects.map((project) => project.path).sort()).toEqual(['one', 'two'].map(inScratch))
  expect(await core.call('handoffs.list', { project: inScratch('one') })).toHaveLength(1)
})
