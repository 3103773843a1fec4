import { mkdirSync, renameSync, rmSync, symlinkSync, utimesSync } from 'node:fs'
import path from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { openArchive } from '../../electron/core/archive/open'
import { keepVersion, keepWriter, keptVersion } from '../../electron/core/archive/versions'
import { openCore } from '../support/core'
import { writeFiles } from '../support/folders'
import { tempRepo } from '../support/repo'

const handoff = (step: string) => `# Handoff\n\n## Next steps\n- ${step}\n`

async function project() {
  const core = openCore()
  const repo = await tempRepo(path.join(core.home, 'shop'))
  const session = core.session({ cwd: repo.folder }).prompt('hello').flush()
  async function listed(versions = false) {
    await core.scan()
    return core.call('handoffs.list', { versions })
  }
  const steps = async () =>
    (await listed(true)).map(({ nextStep, state }) => `${nextStep} ${state}`).sort()
  return { core, repo, session, listed, steps }
}

describe('finding', () => {
  test('looks where handoffs are kept, and at tracked ones anywhere, but crawls nothing', async () => {
    const { repo, listed } = await project()
    await repo.commit({ 'packages/api/HANDOFF.md': handoff('tracked') })
    repo.write({
      'handoff.md': handoff('root'),
      '.claude/handoffs/monday.md': handoff('folder'),
      'src/deep/HANDOFF.md': handoff('untracked and deep'),
      '.claude/skills/handoff/SKILL.md': handoff('skill'),
      'README.md': handoff('readme'),
    })

    expect((await listed()).map(({ nextStep }) => nextStep).sort()).toEqual([
      'folder',
      'root',
      'tracked',
    ])
  })

  test('takes projects from the handoff index and from added folders, and files by pattern or by name', async () => {
    const core = openCore()
    writeFiles(core.home, {
      'indexed/HANDOFF.md': handoff('indexed'),
      'added/log/state-1.md': handoff('pattern'),
      'loose/anything.txt': 'just words',
      '.claude/handoffs/index.md': '- 2026-03-01 09:00 · ~/indexed · main · Next: indexed\n',
    })

    await core.call('settings.update', { handoffPatterns: ['log/state-*.md'] })
    await core.call('projects.add', { path: '~/added' })
    await core.call('handoffs.add', { path: '~/loose/anything.txt' })

    expect(await core.scan()).toMatchObject({ projects: 2, handoffs: 3 })
    expect(await core.search('just words')).toMatchObject([{ kind: 'handoff' }])
  })

  test('a handoff that a transcript writes is found wherever it went, and linked to the session', async () => {
    const { core, repo, session, listed } = await project()
    const [outside, edited] = [path.join(core.home, 'tmp/handoff-x1.md'), repo.path('HANDOFF.md')]
    session
      .write(outside, handoff('outside'))
      .write(path.join(core.home, 'gone/handoff.md'), handoff('gone'))
    session
      .tool('Write', { file_path: repo.path('handoff-2.md'), content: handoff('refused') })
      .refuse()
    session.bash('cat > HANDOFF.md <<EOF', '').flush()
    writeFiles(core.home, { 'tmp/handoff-x1.md': handoff('outside') })
    repo.write({ 'HANDOFF.md': handoff('by shell') })
    utimesSync(edited, new Date(session.nowMs), new Date(session.nowMs))

    const found = (await listed()).sort((a, b) => a.nextStep.localeCompare(b.nextStep))

    const written = { sessionId: session.sessionId, project: repo.folder }
    expect(found).toMatchObject([
      { nextStep: 'by shell', state: 'current', ...written },
      { nextStep: 'gone', state: 'deleted', origin: 'transcript', ...written },
      { nextStep: 'outside', state: 'current', ...written },
    ])
  })

  test('a written file of any name is a handoff if its title says so', async () => {
    const { session, listed } = await project()
    const titled = (title: string) => handoff(title).replace('Handoff', title)
    session
      .write('status/friday.md', titled('Session Handoff: refunds'))
      .write('docs/protocol.md', titled('Handoff protocol'))
      .write('.claude/commands/pause.md', titled('Handoff'))
      .flush()

    expect(await listed()).toMatchObject([{ nextStep: 'Session Handoff: refunds' }])
  })

  test('a file found by a command in its folder is not taken for deleted afterwards', async () => {
    const { core, repo, steps } = await project()
    repo.write({ 'packages/api/HANDOFF.md': handoff('a') })
    await core.call('mirror.refresh', { scope: { project: repo.path('packages/api') } })
    expect(await steps()).toEqual(['a current'])

    repo.write({ 'packages/api/HANDOFF.md': handoff('b') })
    await core.call('mirror.scan', { rebuild: true })

    expect(await steps()).toEqual(['a earlier', 'b current'])
  })

  test("a session's writes to a history folder, or to GSD's JSON, make no further handoff", async () => {
    const { repo, session, listed } = await project()
    const files = {
      'HANDOFF.md': handoff('now'),
      '.handoff-history/v1.md': handoff('before'),
      '.planning/.continue-here.md': handoff('paused'),
      '.planning/HANDOFF.json': JSON.stringify({ version: '1.0', phase: 2, next_action: 'paused' }),
    }
    for (const [file, text] of Object.entries(files)) session.write(file, text).flush()
    repo.write(files)

    expect((await listed()).map(({ nextStep }) => nextStep).sort()).toEqual(['now', 'paused'])
  })

  test("a linked worktree's own handoff is listed, and the copy that it checked out is not", async () => {
    const { core, repo, listed } = await project()
    await repo.commit({ 'HANDOFF.md': handoff('on main') })
    const [busy, idle] = ['busy', 'idle'].map((name) => path.join(core.home, name))
    for (const folder of [busy, idle]) repo.raw('worktree', 'add', folder)
    writeFiles(busy, { 'HANDOFF.md': handoff('in the worktree') })

    expect(await listed(true)).toMatchObject([
      { nextStep: 'in the worktree', project: repo.folder, worktree: busy },
      { nextStep: 'on main', worktree: repo.folder },
    ])
  })

  test('a link out of the project and a binary file are reported, and a dropped file is kept', async () => {
    const { core, repo } = await project()
    writeFiles(core.home, { 'private.md': handoff('private') })
    symlinkSync(path.join(core.home, 'private.md'), repo.path('HANDOFF.md'))
    repo.write({ 'handoff-2.md': new Uint8Array([0x89, 0x50, 0, 0, 0, 1, 2, 3, 0, 0, 0, 0]) })
    mkdirSync(repo.path('handoff-3.md'))
    await core.call('handoffs.import', { name: 'note.md', base64: btoa(handoff('dropped')) })

    const { warnings } = await core.call('mirror.scan', { rebuild: true })

    expect(warnings).toEqual([
      { path: repo.path('HANDOFF.md'), message: expect.stringContaining('out of the project') },
      { path: repo.path('handoff-2.md'), message: expect.stringContaining('binary') },
    ])
    expect(await core.call('handoffs.list', {})).toMatchObject([
      { nextStep: 'dropped', state: 'current' },
    ])
  })
})

test('a handoff dated in the future does not outrank one saved later', async () => {
  const { core, repo } = await project()
  repo.write({ 'handoff-2099-01-01.md': handoff('mistyped'), 'HANDOFF.md': handoff('latest') })
  utimesSync(repo.path('handoff-2099-01-01.md'), 1e9, 1e9)
  await core.scan()

  expect(await core.call('projects.list', {})).toMatchObject([{ nextStep: 'latest' }])
})

describe('versions', () => {
  test('every content is kept once, through a return to an old one and the deletion of the file', async () => {
    const { repo, steps } = await project()
    for (const step of ['a', 'b', 'a']) {
      repo.write({ 'HANDOFF.md': handoff(step) })
      await steps()
    }
    expect(await steps()).toEqual(['a current', 'b earlier'])

    rmSync(repo.path('HANDOFF.md'))

    expect(await steps()).toEqual(['a deleted', 'b earlier'])
  })

  test('a renamed handoff is listed once, also when it is then edited, rebuilt or deleted', async () => {
    const { core, repo, listed } = await project()
    const files = async () =>
      (await listed()).map((one) => `${path.basename(one.path)} ${one.state}`)
    repo.write({ 'HANDOFF.md': handoff('a') })
    await listed()

    renameSync(repo.path('HANDOFF.md'), repo.path('handoff-taxes.md'))
    expect(await files()).toEqual(['handoff-taxes.md current'])

    repo.write({ 'handoff-taxes.md': handoff('b') })
    await core.call('mirror.scan', { rebuild: true })
    expect(await files()).toEqual(['handoff-taxes.md current'])

    rmSync(repo.path('handoff-taxes.md'))
    expect(await files()).toEqual(['handoff-taxes.md deleted'])
  })

  test('a handoff of any name is imported that git got and lost while Baton was not looking', async () => {
    const { repo, steps } = await project()
    for (const step of ['a', 'b'])
      await repo.commit({ 'docs/handoffs/monday.md': handoff(step), 'plan.md': handoff('plan') })
    await repo.commit({ 'docs/handoffs/monday.md': null, 'plan.md': null })
    expect(await steps()).toEqual(['a earlier', 'b deleted'])

    await repo.commit({ 'api/HANDOVER.md': handoff('c') })
    await repo.commit({ 'api/HANDOVER.md': null })
    expect(await steps()).toEqual(['a earlier', 'b deleted', 'c deleted'])
  })

  test('a version or a writer that reached only the archive is shown by the next refresh', async () => {
    const { core, repo, session, listed } = await project()
    repo.write({ 'HANDOFF.md': handoff('a') })
    const [{ id }] = await listed()
    const archive = openArchive(core.places.archiveDir)
    onTestFinished(archive.close)
    async function refreshed() {
      await core.call('mirror.refresh', { scope: 'all' })
      return core.call('handoffs.list', { versions: true })
    }
    await refreshed()

    const bytes = Buffer.from(handoff('b'))
    keepVersion(archive, { ...keptVersion(archive, id)!, id: '0123456789abcdef', seenMs: 1, bytes })
    expect(await refreshed()).toMatchObject([{ nextStep: 'a', sessionId: null }, { nextStep: 'b' }])

    keepWriter(archive, id, session.sessionId)
    expect(await refreshed()).toMatchObject([{ sessionId: session.sessionId }, { sessionId: null }])
  })

  test('git history and history folders are imported without duplicates, whatever the line ends', async () => {
    const { repo, steps, listed } = await project()
    for (const step of ['a', 'b', 'c']) await repo.commit({ 'HANDOFF.md': handoff(step) })
    repo.write({
      'HANDOFF.md': handoff('c').replaceAll('\n', '\r\n'),
      '.handoff-history/v1.md': handoff('b'),
      '.handoff-history/v2.md': handoff('never committed'),
    })

    expect(await steps()).toEqual([
      'a earlier',
      'b earlier',
      'c current',
      'never committed earlier',
    ])
    expect(await listed()).toMatchObject([
      { dateSource: 'commit', writtenAt: '2026-01-05T09:02:00.000Z' },
    ])
  })

  test('an earlier version is found by search, and a newer one shows what it dropped', async () => {
    const { core, repo, listed } = await project()
    await repo.commit({
      'HANDOFF.md': `${handoff('a')}\n## Failed approaches\n- Polling the queue starves the workers\n`,
    })
    repo.write({ 'HANDOFF.md': handoff('b') })
    const [current] = await listed()

    const [hit] = await core.search('starves')

    expect(hit).toMatchObject({ handoff: { state: 'earlier' } })
    const dropped = [{ section: 'failedApproaches', text: 'Polling the queue starves the workers' }]
    expect(await core.call('handoffs.compare', { older: hit.id, newer: current.id })).toMatchObject(
      { dropped },
    )
    expect(await core.call('handoffs.get', { id: current.id.slice(0, 6) })).toMatchObject({
      versionCount: 2,
      dropped,
    })
  })
})
