import { randomUUID } from 'node:crypto'
import { chmodSync, mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { UNUSED_PID } from '../../electron/core/demo/registry-writer'
import { WritableDialect } from '../../shared/models/writing'
import { openCore } from '../support/core'
import { interruptedSession, SOME_WORK, writingDesk } from '../support/writing'
import { shownMode } from '../support/systems'

const TOKEN = `ghp_${'a1B2c3D4e5'.repeat(4).slice(0, 36)}`

describe.each(WritableDialect.options)('in the %s dialect', (dialect) => {
  test('a preview changes nothing, and the save writes what it showed', async () => {
    const nowMs = Date.now()
    const desk = await writingDesk(dialect, () => nowMs)
    const preview = await desk.preview()
    expect(desk.repo.raw('status', '--short', '--ignored')).toBe('')
    expect(desk.has('.claude')).toBe(false)

    expect(await desk.write()).toMatchObject({
      written: true,
      path: preview.path,
      text: preview.text,
    })
    expect(preview.changes.filter(({ path }) => !desk.has(path))).toEqual([])
    expect(desk.repo.raw('status', '--short', '--ignored', '-uall')).not.toContain('partial')
  })

  test('the mirror shows the handoff at once, linked to its session, which is then recovered', async () => {
    const desk = await writingDesk(dialect)
    const { sessionId } = interruptedSession(desk)
    const { path, handoff } = await desk.write()
    expect(handoff).toMatchObject({ path, dialect, sessionId, state: 'current' })
    expect(await desk.call('handoffs.list', {})).toEqual([handoff])
    expect((await desk.call('sessions.get', { id: sessionId })).session.needsRecovery).toBe(false)

    await desk.call('mirror.scan', { rebuild: true })
    expect((await desk.call('sessions.get', { id: sessionId })).handoffs).toMatchObject([{ path }])
  })

  test('saving one crashed session leaves the others in need of recovery', async () => {
    const desk = await writingDesk(dialect)
    const [older, saved, newer] = [5, 4, 3].map(
      (hours) => interruptedSession(desk, { startAt: Date.now() - hours * 3_600_000 }).sessionId,
    )
    await desk.write({ session: saved })
    const waiting = await desk.call('sessions.list', { needsRecovery: true })
    expect(waiting.map(({ id }) => id)).toEqual([newer, older])
    expect(await desk.call('writing.offer', { session: older })).not.toBeNull()
  })

  test('a line that a person added is replaced only by agreement', async () => {
    const desk = await writingDesk(dialect)
    const { path, text } = await desk.write()
    const edited = `${text}\n- The proxy must stay on port 81\n`
    desk.put({ [path.slice(desk.home.length)]: edited })
    expect(await desk.write({}, [])).toMatchObject({
      written: false,
      asked: ['replace'],
      text: edited,
    })
    expect((await desk.write()).written).toBe(true)
  })

  test('the next draft takes the dialect that the project uses', async () => {
    const desk = await writingDesk(dialect)
    const dialectNow = async () =>
      (await desk.call('writing.draft', { folder: desk.repo.path('src') })).target.dialect
    expect(await dialectNow()).toBe('digest')
    await desk.write()
    expect(await dialectNow()).toBe(dialect)
  })

  test('a file that changed after the preview is left alone', async () => {
    const desk = await writingDesk(dialect)
    const request = await desk.request()
    const { path, stamp } = await desk.call('writing.preview', request)
    desk.put({ [path.slice(desk.home.length)]: 'Typed meanwhile\n' })
    await expect(
      desk.call('writing.save', { ...request, stamp, agreed: ['replace'] }),
    ).rejects.toMatchObject({ code: 'conflict', path })
    expect(desk.read(path)).toBe('Typed meanwhile\n')
  })

  test('a file of another dialect is replaced only by agreement, and stays in the archive', async () => {
    const desk = await writingDesk(dialect)
    const { path } = await desk.preview()
    const own = '# My own notes\n\nCall the auditor.\n'
    desk.put({ [path.slice(desk.home.length)]: own })
    const wish = { session: null }
    expect(await desk.write(wish, [])).toMatchObject({
      written: false,
      unanswered: [{ id: 'replace' }],
      text: own,
    })

    const { handoff } = await desk.write(wish, ['replace'])
    const [, earlier] = await desk.call('handoffs.versions', { id: handoff!.id })
    const { paths } = await desk.call('handoffs.export', {
      id: earlier!.id,
      folder: desk.at('out'),
    })
    expect(readFileSync(paths[0]!, 'utf8')).toBe(own)
  })

  test('no link is followed out of the project', async () => {
    const desk = await writingDesk(dialect)
    const { path } = await desk.preview()
    const [first = ''] = path.slice(desk.repo.folder.length + 1).split(/[\\/]/)
    desk.put({ 'elsewhere/victim.md': 'Mine\n' })
    symlinkSync(
      desk.at(first.endsWith('.md') ? 'elsewhere/victim.md' : 'elsewhere'),
      desk.repo.path(first),
    )
    await expect(desk.write()).rejects.toThrow('a link leads out of the project')
    expect(desk.list('elsewhere')).toEqual(['victim.md'])
    expect(desk.read('elsewhere/victim.md')).toBe('Mine\n')
  })

  test('no file gets a secret, a .env value or a mail address', async () => {
    const desk = await writingDesk(dialect)
    await desk.repo.commit(
      { '.gitignore': '.env\n', '.env': 'BUCKET=acme-invoices-eu\nMODE=production\n' },
      `Use ${TOKEN}`,
    )
    desk.session().prompt('The database password is "plumtree77x".').reply('Noted.').flush()
    const leak = `Ask kim.lee@acme.io about ${TOKEN}, plumtree77x and acme-invoices-eu in production`
    const wish = {
      draft: { goal: leak, nextSteps: [leak], cautions: [leak], memories: [{ text: leak }] },
    }
    const { changes } = await desk.preview(wish)
    const { text } = await desk.write(wish)
    expect(text).toContain(
      'Ask [hidden] about [hidden], [hidden] and [hidden] (BUCKET in .env) in production',
    )
    expect(changes.map(({ path }) => path + desk.read(path)).join()).not.toMatch(
      /ghp.a1|kim.lee|plumtree|acme.invoices/i,
    )
  })
})

test('a link inside the project is followed to a file of the same kind only', async () => {
  const desk = await writingDesk('digest')
  const link = (target: string) => {
    if (desk.list('code/shop').includes('HANDOFF.md')) desk.repo.write({ 'HANDOFF.md': null })
    symlinkSync(target, desk.repo.path('HANDOFF.md'))
  }
  desk.repo.write({ 'docs/status.md': '' })
  link('docs/status.md')
  await desk.write()
  expect(desk.read('code/shop/docs/status.md')).toContain(SOME_WORK.goal)
  link('.git/config')
  await expect(desk.write()).rejects.toThrow('a link leads to .git/config')
  link('../../nothing.md')
  await expect(desk.write()).rejects.toThrow('leads nowhere')
})

test('when one file cannot be written, none is', async () => {
  const desk = await writingDesk('digest')
  const { text } = await desk.write()
  chmodSync(desk.at('.claude/handoffs/index.md'), 0o444)
  await expect(desk.write({ draft: { goal: 'Another goal' } })).rejects.toThrow(
    /index\.md: it is read-only/,
  )
  expect(desk.read('code/shop/HANDOFF.md')).toBe(text)
  expect(desk.list('code/shop')).toEqual(['.git', 'HANDOFF.md', 'src'])
})

test('a replaced file keeps its mode, and one that cannot be kept is not replaced', async () => {
  const desk = await writingDesk('digest')
  const { path } = await desk.write()
  chmodSync(path, 0o640)
  await desk.write({ draft: { goal: 'Another goal' } })
  expect(statSync(path).mode & 0o777).toBe(shownMode(0o640))

  desk.repo.write({ 'HANDOFF.md': Buffer.from('%PDF-1.7\n') })
  await expect(desk.write()).rejects.toThrow('binary')
  desk.repo.write({ 'HANDOFF.md': null })
  mkdirSync(path)
  await expect(desk.write()).rejects.toThrow('not a regular file')
})

test('the replaced version is kept even while copies are off', async () => {
  const desk = await writingDesk('digest')
  await desk.call('settings.update', { keepCopies: false })
  await desk.write()
  await desk.write({ draft: { goal: 'Another goal' } })
  await desk.call('settings.update', { keepCopies: true })
  await desk.scan()
  expect(await desk.call('handoffs.list', { versions: true })).toHaveLength(2)
})

test('a missing folder and an excluded project are refused by name', async () => {
  const desk = await writingDesk('digest')
  await expect(desk.write({ folder: desk.at('nowhere') })).rejects.toThrow(
    'nowhere is not a folder',
  )
  await desk.call('projects.forget', { path: desk.repo.folder })
  await expect(desk.write()).rejects.toThrow('shop is excluded')
})

test('a claim that does not hold is pointed out before saving', async () => {
  const desk = await writingDesk('digest')
  const { warnings } = await desk.preview({ draft: { ...SOME_WORK, done: ['Added `src/vat.ts`'] } })
  expect(warnings).toEqual([expect.stringMatching(/src\/vat\.ts.* does not hold/)])
})

test('an edited draft survives a restart, until it is saved', async () => {
  const desk = await writingDesk('digest')
  interruptedSession(desk)
  const { target, draft } = await desk.request({ draft: { goal: 'My own words' } })
  await desk.call('writing.keepDraft', { target, draft })
  const again = () => openCore(desk.home).call('writing.draft', { folder: desk.repo.folder })
  expect(await again()).toMatchObject({ isEdited: true, draft: { goal: 'My own words' } })
  await desk.write({ draft: {} })
  expect((await again()).isEdited).toBe(false)
})

test("an edited draft keeps the user's words, and follows the workspace", async () => {
  const desk = await writingDesk('digest')
  interruptedSession(desk)
  const { target, draft } = await desk.request({ draft: {} })
  const done = draft.done.map((text) => `${text}, ask finance`)
  expect(done).toContainEqual(expect.stringContaining('uncommitted'))
  await desk.call('writing.keepDraft', { target, draft: { ...draft, done } })
  desk.repo.raw('checkout', '.')
  const { text } = await desk.preview({ draft: {} })
  expect(text).toContain('ask finance')
  expect(text).not.toContain('uncommitted')
})

test('a handoff with more items than a draft holds is cut, and says so', async () => {
  const desk = await writingDesk('digest')
  desk.session().prompt('Plan the migration').flush()
  const steps = Array.from({ length: 1005 }, (_, at) => `- Step number ${at}\n`).join('')
  desk.repo.write({ 'docs/HANDOFF.md': `# Handoff\n\n## Next steps\n\n${steps}` })
  await desk.scan()
  const [{ id }] = await desk.call('handoffs.list', {})
  expect((await desk.preview({ handoff: id, draft: {} })).text).toContain('And 6 more')
})

test('a write removes what a killed one had staged, and not what a running one has', async () => {
  const desk = await writingDesk('digest')
  const [abandoned, inUse] = [UNUSED_PID, process.pid].map(
    (pid) => `code/shop/.baton-${pid}-${randomUUID()}.partial`,
  )
  desk.put({ [abandoned]: '', [inUse]: '' })
  await desk.write()
  expect([abandoned, inUse].map(desk.has)).toEqual([false, true])
})

test('what was ticked off in the composer stays out of the draft', async () => {
  const desk = await writingDesk('digest')
  const id = interruptedSession(desk).sessionId
  await desk.scan()
  const { items } = await desk.call('recovery.get', { id })
  const item = items.find(({ text }) => text.includes('changelog'))!.id
  await desk.call('recovery.tick', { id, item, isTicked: false })
  const { draft } = await desk.call('writing.draft', { session: id })
  expect(draft.notDone).toEqual([])
  expect(draft.partial).toContain('Update the invoices')
})

test('a draft from an older session or from another folder says so', async () => {
  const desk = await writingDesk('digest')
  const session = interruptedSession(desk).sessionId
  await desk.write({ session: null })
  expect((await desk.preview()).warnings).toEqual([
    expect.stringContaining('is newer than session'),
  ])
  expect((await desk.preview({ session, folder: desk.plain })).warnings).toEqual([
    expect.stringContaining('worked in ~/code/shop'),
  ])
})

test('work that the session reported and the workspace lacks is not listed as done', async () => {
  const desk = await writingDesk('digest')
  const tasks = [{ content: 'Add `src/vat.ts`', status: 'completed' as const }]
  desk.session().prompt('Split out the VAT rules').todos(tasks).flush()
  expect((await desk.request({ draft: {} })).draft).toMatchObject({
    done: [],
    notDone: [expect.stringMatching(/vat\.ts.*not found in the workspace/)],
  })
})
