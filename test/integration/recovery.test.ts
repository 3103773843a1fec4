import { appendFileSync, renameSync, rmSync, utimesSync } from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { createCore } from '../../electron/core'
import { TranscriptWriter } from '../../electron/core/demo/transcript-writer'
import { createLog } from '../../electron/core/system/log'
import { placesUnder } from '../../electron/core/system/places'
import { batonJson, runBaton } from '../support/baton'
import { tempFolder, writeFiles } from '../support/folders'
import { sessionAtWork } from '../support/recovery'

async function interrupted() {
  const home = tempFolder()
  const claudeDir = path.join(home, '.claude')
  const work = await sessionAtWork(
    { 'queue.js': 'const retries = 3\nconst delayMs = 5\n' },
    claudeDir,
  )
  const { session, edit, repo } = work
  session.prompt('Make the queue retry five times. Never touch the vendor folder.')
  edit('queue.js', 'retries = 3', 'retries = 5')
  const input = {
    file_path: repo.path('queue.js'),
    old_string: 'delayMs = 5',
    new_string: 'delayMs = 50',
  }
  session.tool('Edit', input).flush()

  async function open() {
    const places = placesUnder(home)
    const core = createCore({ places, clock: () => session.nowMs, log: createLog(places, 'test') })
    onTestFinished(core.close)
    await core.call('mirror.refresh', { scope: 'all' })
    return core
  }

  function writeHandoff(at: string, nextStep: string) {
    repo.write({
      'HANDOFF.md': `# Handoff\n\n## Goal\nA sturdy queue\n\n## Next steps\n- ${nextStep}\n`,
    })
    utimesSync(repo.path('HANDOFF.md'), new Date(at), new Date(at))
  }
  return { ...work, home, claudeDir, id: session.sessionId, open, writeHandoff }
}

test("recover finds the folder's session, and prints a patch that git applies", async () => {
  const { home, repo, id, read } = await interrupted()
  expect(await batonJson(home, ['recover'], { cwd: repo.folder })).toMatchObject({
    sessionId: id,
    instructions: ['Never touch the vendor folder.'],
    edits: [{ path: 'queue.js', verdict: 'uncommitted' }, { verdict: 'never-applied' }],
    otherChanges: [],
  })
  expect((await runBaton(home, ['recover', id])).stdout).toMatch(/2 +queue\.js +never-applied/)
  writeFiles(home, { 'edit.patch': (await runBaton(home, ['recover', id, '--patch', '2'])).stdout })
  repo.raw('apply', path.join(home, 'edit.patch'))
  expect(read('queue.js')).toContain('delayMs = 50')
})

test('--patch FILE restores all of its lost edits, and a long path leaves the verdict whole', async () => {
  const { home, repo, id, read, write, session } = await interrupted()
  write(`${'very-long-folder-name/'.repeat(8)}notes.md`, 'Notes\n')
  session.flush()
  repo.raw('checkout', '.')
  expect((await runBaton(home, ['recover', id])).stdout).toMatch(
    /^3 +….{40,60}notes\.md +uncommitted +On disk, uncommitted$/m,
  )
  expect((await runBaton(home, ['recover', id, '--patch', '1'])).stderr).toContain(
    '--patch queue.js',
  )
  const { stdout } = await runBaton(home, ['recover', id, '--patch', 'queue.js'])
  writeFiles(home, { 'edits.patch': stdout })
  repo.raw('apply', path.join(home, 'edits.patch'))
  expect(read('queue.js')).toBe('const retries = 5\nconst delayMs = 50\n')
  expect(await runBaton(home, ['recover', id, '--patch', 'queue.js'])).toMatchObject({
    code: 1,
    stdout: '',
  })
})

test('ticks and typed text outlive a restart', async () => {
  const { id, open } = await interrupted()
  const first = await open()
  const { prompt, items } = await first.call('recovery.get', { id })
  const rule = items.find(({ section }) => section === 'rules')!
  await first.call('recovery.editText', { id, text: `${prompt}\nAsk Dana about the limit.` })
  await first.call('recovery.tick', { id, item: rule.id, isTicked: false })
  await first.close()

  const second = await open()
  const restored = await second.call('recovery.get', { id })
  expect(restored.prompt).toMatch(/Ask Dana about the limit\.$/)
  expect(restored.prompt).not.toContain('vendor')
  expect(await second.call('sessions.item', { id, anchor: rule.anchor! })).toMatchObject({
    kind: 'prompt',
  })
  await second.call('recovery.tick', { id, item: rule.id, isTicked: true })
  expect((await second.call('recovery.editText', { id, text: null })).prompt).toBe(prompt)
})

test.each(['before', 'after'])(
  'typed words outlast facts that change %s they are saved',
  async (when) => {
    const { id, open, repo, commit, session } = await interrupted()
    const core = await open()
    const { prompt, parts } = await core.call('recovery.get', { id })
    const text = prompt
      .replace(/^- queue\.js \(uncommitted.*/m, '$& Mind the lock.')
      .replace(/HEAD has not moved.*/, '$& Do not push.')
    const save = () => core.call('recovery.editText', { id, text, parts })
    if (when === 'after') await save()
    repo.raw('checkout', '.')
    session.wait(60_000)
    await commit()
    if (when === 'before') await save()

    const later = (await core.call('recovery.get', { id })).prompt
    expect(later).toMatch(/^- queue\.js \(.*\) Mind the lock\.$/m)
    expect(later).toContain('Do not push.')
    expect(later).not.toMatch(/queue\.js \(uncommitted|has not moved/)
  },
)

test('a folder that moved is named once', async () => {
  const { home, repo, id } = await interrupted()
  const moved = path.join(tempFolder(), 'moved')
  renameSync(repo.folder, moved)
  expect(await batonJson(home, ['recover', id])).toMatchObject({
    isFolderMissing: true,
    edits: [{ verdict: 'unknown' }, { verdict: 'unknown' }],
  })
  await batonJson(home, ['recover', id, '--folder', moved])
  expect(await batonJson(home, ['recover', id])).toMatchObject({
    folder: moved,
    edits: [{ path: 'queue.js', verdict: 'uncommitted' }, { verdict: 'never-applied' }],
  })
})

test("a subagent's edit is judged, and a secret in its patch is hidden unless asked for", async () => {
  const { session, repo, id, open } = await interrupted()
  const settings = 'DB_PASSWORD=vK7-quartz-lamp\n'
  repo.write({ '.env': settings })
  session.subagent({ description: 'Set up', isFinished: false }, (agent) =>
    agent.write('.env', settings),
  )
  session.flush()
  const core = await open()
  const { edits, prompt } = await core.call('recovery.get', { id })
  const { toolUseId, ...edit } = edits.at(-1)!
  expect(edit).toMatchObject({ path: '.env', verdict: 'uncommitted' })
  expect(prompt).toContain('A subagent had not finished')
  expect((await core.call('recovery.patch', { id, toolUseId })).patch).toContain(
    '+DB_PASSWORD=[hidden]',
  )
  expect((await core.call('recovery.patch', { id, toolUseId, exact: true })).patch).toContain(
    settings,
  )
})

test('a session whose transcript is gone is still recovered from its messages', async () => {
  const { session, id, open } = await interrupted()
  const core = await open()
  rmSync(session.path)
  await core.call('mirror.refresh', { scope: 'all' })
  const { prompt } = await core.call('recovery.get', { id })
  expect(prompt).toContain('Never touch the vendor folder.')
  expect(prompt).toContain('Its transcript is gone')
})

test('a damaged transcript is said to be', async () => {
  const { session, id, open } = await interrupted()
  appendFileSync(session.path, '{"type":"user","mess\n')
  const { prompt } = await (await open()).call('recovery.get', { id })
  expect(prompt).toContain('Its transcript is damaged')
})

test("a folder's prompt comes from its session, its handoff, or both", async () => {
  const { repo, session, claudeDir, open, writeHandoff } = await interrupted()
  const startAt = session.nowMs + 60_000
  new TranscriptWriter({ claudeDir, cwd: repo.folder, startAt })
    .prompt('hi')
    .reply('Hello!')
    .flush()
  const resume = async () =>
    (await open()).call('prompts.resume', { target: { folder: repo.folder } })
  expect((await resume()).prompt).toContain('Make the queue retry five times.')

  writeHandoff('2026-02-01T10:00:00Z', 'Add jitter')
  const both = await resume()
  expect(both.sources).toEqual([session.path, repo.path('HANDOFF.md')])
  expect(both.prompt).toMatch(/retry five times[^]*An older handoff, HANDOFF\.md/)
  expect(both.prompt).not.toContain('Add jitter')

  writeHandoff('2026-02-03T10:00:00Z', 'Ship it')
  expect((await resume()).sources).toEqual([repo.path('HANDOFF.md')])
})

test('a quote that is made a rule goes into every prompt of the project, until it is taken back', async () => {
  const { repo, session, open, writeHandoff } = await interrupted()
  const core = await open()
  const id = session.sessionId
  const { items } = await core.call('recovery.get', { id })
  const text = items.find(({ section }) => section === 'task')!.quote!
  const hooked = { session: id, folder: repo.folder, transcript: session.path }
  async function everywhere() {
    const prompts = [{ session: id }, { file: repo.path('HANDOFF.md') }].map((target) =>
      core.call('prompts.resume', { target }),
    )
    const rules = (await Promise.all(prompts)).map(
      ({ prompt }) => /## Standing rules\n(.+\n?)+/.exec(prompt)?.[0],
    )
    return [...rules, await core.call('hooks.instructions', hooked)].map(
      (said) => said?.includes(text) ?? false,
    )
  }
  writeHandoff('2026-02-03T10:00:00Z', 'Ship it')

  expect((await core.call('recovery.setRule', { id, text, isRule: true })).instructions).toContain(
    text,
  )
  expect(await everywhere()).toEqual([true, true, true])
  await core.call('recovery.setRule', { id, text, isRule: false })
  expect(await everywhere()).toEqual([false, false, false])
})

test("what is unticked stays out of the project's prompt, and a saved handoff keeps the unfinished task", async () => {
  const { repo, session, open } = await interrupted()
  const core = await open()
  const id = session.sessionId
  const { draft } = await core.call('writing.draft', { session: id, purpose: 'recovery' })
  expect(draft.partial[0]).toMatch(/retry five times.*was cut off/)
  expect(draft.cautions.join()).toContain('Never touch the vendor folder')

  const { items } = await core.call('recovery.get', { id })
  const item = items.find(({ section }) => section === 'rules')!.id
  await core.call('recovery.tick', { id, item, isTicked: false })
  const { prompt } = await core.call('prompts.resume', { target: { folder: repo.folder } })
  expect(prompt).toContain('retry five times')
  expect(prompt).not.toContain('vendor')
})

test('any file gives a prompt, and a folder with nothing gives an error', async () => {
  const home = tempFolder()
  writeFiles(home, { 'notes/later.md': '# Later\n\n## Next steps\n- Add jitter\n' })
  expect((await batonJson(home, ['resume', 'notes/later.md'])).prompt).toContain('Add jitter')
  for (const command of ['resume', 'recover']) {
    expect(await runBaton(home, [command])).toMatchObject({ code: 1, stdout: '' })
  }
})
