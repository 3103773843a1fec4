import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readFileSync,
  truncateSync,
  writeFileSync,
} from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { openCore } from '../support/core'
import { writeFiles } from '../support/folders'
import { tempRepo } from '../support/repo'

const promptLine = (text: string, uuid = text) =>
  JSON.stringify({
    type: 'user',
    uuid,
    parentUuid: null,
    sessionId: 's',
    message: { role: 'user', content: text },
  })

async function promptsOf(core, id: string) {
  const { items } = await core.call('sessions.conversation', { id })
  return items.filter(({ kind }) => kind === 'prompt').map(({ body }) => body.text)
}

describe('a file that changes', () => {
  test('half a record is not damage, and is indexed once when the rest comes', async () => {
    const core = openCore()
    const session = core.session().prompt('first').flush()
    const line = Buffer.from(`${promptLine('zwölf Äpfel')}\n`)
    const half = line.indexOf('ö') + 1
    appendFileSync(session.path, line.subarray(0, half))
    expect((await core.scan()).warnings).toEqual([])

    appendFileSync(session.path, line.subarray(half))

    expect((await core.scan()).warnings).toEqual([])
    expect(await promptsOf(core, session.sessionId)).toEqual(['first', 'zwölf Äpfel'])
  })

  test('later turns are found once, with and without a restart', async () => {
    const core = openCore()
    const session = core.session().prompt('one').reply('done').flush()
    await core.scan()
    session.prompt('two').flush()
    await core.scan()
    await core.close()
    session.prompt('three').flush()

    const restarted = openCore(core.home)
    await restarted.scan()

    expect(await promptsOf(restarted, session.sessionId)).toEqual(['one', 'two', 'three'])
    expect(await restarted.search('three')).toMatchObject([{ matchCount: 1 }])
  })

  test('a file cut back and grown past its old size is read anew', async () => {
    const core = openCore()
    const session = core.session().prompt('kept').flush()
    const keptBytes = readFileSync(session.path).length
    session.prompt('abandoned').flush()
    await core.scan()

    truncateSync(session.path, keptBytes)
    session
      .prompt('a much longer replacement than what stood here before')
      .prompt('and more')
      .flush()

    expect((await core.scan()).warnings).toEqual([])
    expect(await core.found('abandoned')).toEqual([])
    expect(await promptsOf(core, session.sessionId)).toHaveLength(3)
  })

  test('a change in the middle that keeps the size is noticed', async () => {
    const core = openCore()
    const session = core.session().prompt('apples').reply('x '.repeat(9000)).flush()
    await core.scan()

    writeFileSync(session.path, readFileSync(session.path, 'utf8').replaceAll('apples', 'lemons'))
    await core.scan()

    expect([await core.found('apples'), await core.found('lemons')]).toEqual([
      [],
      [session.sessionId],
    ])
  })

  test('two cores that index at once store each message once', async () => {
    const core = openCore()
    const session = core.session()
    for (let turn = 0; turn < 120; turn++)
      session.prompt(`turn ${turn}`).bash('ls', 'file '.repeat(10_000))
    session.flush()
    const scope = { session: session.sessionId }

    await Promise.all([
      core.call('mirror.refresh', { scope }),
      openCore(core.home).call('mirror.refresh', { scope }),
    ])

    expect(await core.search('turn')).toMatchObject([
      { matchCount: 120, session: { promptCount: 120 } },
    ])
  })
})

describe('odd lines', () => {
  test.each([
    [
      'a torn record before a whole one',
      `${promptLine('lost').slice(0, 60)}${promptLine('saved')}\n`,
      /Line \d+ is not a whole record/,
    ],
    ['NUL bytes before a record', `${'\0'.repeat(500)}${promptLine('saved')}\n`, /holds NUL bytes/],
    ['text that is no JSON', `oops\n${promptLine('saved')}\n`, /skipped 4 bytes/],
  ])('%s costs only its own bytes', async (_name, lines, message) => {
    const core = openCore()
    const session = core.session().prompt('first').flush()
    appendFileSync(session.path, lines)

    expect((await core.scan()).warnings).toEqual([
      { path: session.path, message: expect.stringMatching(message) },
    ])
    expect(await promptsOf(core, session.sessionId)).toEqual(['first', 'saved'])
  })

  test.each([
    ['glued records', `${promptLine('a')}${promptLine('b')}\n`, ['a', 'b']],
    ['a line separator inside a string', `${promptLine('a\u2028b')}\n`, ['a\u2028b']],
    ['CRLF and blank lines', `${promptLine('a')}\r\n\r\n`, ['a']],
    ['no final newline', promptLine('a'), ['a']],
    ['a repeated record', `${promptLine('a')}\n${promptLine('a')}\n`, ['a']],
    ['an unknown record', `{"type":"hologram","message":{"content":"x"}}\n`, []],
    [
      'injected text',
      `${promptLine('<system-reminder>x</system-reminder>')}\n${promptLine('<task-notification>x</task-notification>')}\n`,
      [],
    ],
  ])('%s is no damage', async (_name, lines, prompts) => {
    const core = openCore()
    const session = core.session().prompt('first').flush()
    appendFileSync(session.path, lines)

    expect((await core.scan()).warnings).toEqual([])
    expect(await promptsOf(core, session.sessionId)).toEqual(['first', ...prompts])
  })
})

describe('what is listed', () => {
  test('subagents, empty files and lone summaries are not sessions', async () => {
    const core = openCore()
    const session = core.session().raw({ type: 'summary', summary: 'Elsewhere', leafUuid: 'other' })
    session.prompt('Map the rivers').midTurnPrompt('and the lakes')
    session.subagent({ description: 'Survey', id: 'a1' }, (agent) => agent.reply('estuary')).flush()
    writeFiles(path.dirname(session.path), {
      'empty.jsonl': '',
      'lone.jsonl': '{"type":"summary","summary":"x","leafUuid":"y"}\n',
    })
    await core.scan()

    expect(await core.call('sessions.list', {})).toMatchObject([
      { id: session.sessionId, title: 'Map the rivers', promptCount: 2 },
    ])
    const [hit] = await core.search('estuary')
    expect(hit).toMatchObject({ id: session.sessionId, anchor: { subagent: 'a1' } })
    const { items } = await core.call('sessions.conversation', { id: session.sessionId })
    expect(items).toContainEqual(
      expect.objectContaining({ subagent: expect.objectContaining({ id: 'a1' }) }),
    )
  })

  test('a queued message is found at once, and counts once when it is delivered', async () => {
    const core = openCore()
    const session = core.session().prompt('Map the rivers').reply('Mapping.')
    session.raw({ type: 'queue-operation', operation: 'enqueue', content: 'and the lakes' }).flush()
    await core.scan()
    expect(await core.search('lakes')).toMatchObject([{ matchCount: 1 }])

    session.prompt('and the lakes').flush()
    await core.scan()

    expect(await core.search('lakes')).toMatchObject([
      { matchCount: 1, session: { promptCount: 2 } },
    ])
    const { items } = await core.call('sessions.conversation', { id: session.sessionId })
    expect(items.map(({ kind }) => kind)).toEqual(['prompt', 'reply', 'prompt'])
  })

  test('a session that lies in two folders is listed once', async () => {
    const core = openCore()
    const session = core.session().prompt('one').flush()
    cpSync(
      session.path,
      path.join(core.places.claudeDir, 'projects/old', path.basename(session.path)),
    )
    session.prompt('two').flush()
    await core.scan()

    expect(await core.call('sessions.list', {})).toMatchObject([{ promptCount: 2 }])
  })

  test('worktrees and subfolders fold into their project, also after they are removed', async () => {
    const core = openCore()
    const repo = await tempRepo(path.join(core.home, 'my-site.v2'))
    await repo.commit({ 'api/a.ts': '' })
    const linked = path.join(core.home, 'elsewhere')
    repo.raw('worktree', 'add', '-b', 'fix', linked)
    core
      .session({ cwd: repo.path('api') })
      .prompt('in a subfolder')
      .moveTo({ cwd: '/tmp' })
      .reply('moved')
      .flush()
    core.session({ cwd: linked, startAt: Date.now() }).prompt('in a worktree').flush()
    await core.scan()
    expect(await core.call('projects.list', {})).toMatchObject([
      { path: repo.folder, sessionCount: 2, threads: [{ branch: 'fix' }, { branch: 'main' }] },
    ])

    repo.raw('worktree', 'remove', linked)
    await core.call('mirror.scan', { rebuild: true })

    expect(await core.call('projects.list', {})).toMatchObject([
      { sessionCount: 2, threads: [{ branch: 'main' }] },
    ])
  })

  test('drive letters in either case are one project, which is marked missing', async () => {
    const core = openCore()
    for (const cwd of ['Q:\\code\\rota', 'q:\\code\\rota'])
      core.session({ cwd }).prompt('hello').flush()
    await core.scan()

    expect(await core.call('projects.list', {})).toMatchObject([
      { name: 'rota', sessionCount: 2, isMissing: true },
    ])
  })

  test('pinned projects come first, and equal names get their parent folder', async () => {
    const core = openCore()
    const [older, newer] = ['work/api', 'play/api'].map((name) => path.join(core.home, name))
    core.session({ cwd: older, startAt: '2026-01-01T09:00Z' }).prompt('a').flush()
    core.session({ cwd: newer }).prompt('b').flush()
    await core.scan()
    const labels = async () => (await core.call('projects.list', {})).map(({ label }) => label)
    expect(await labels()).toEqual(['play/api', 'work/api'])

    await core.call('projects.pin', { path: older, isPinned: true })

    expect(await labels()).toEqual(['work/api', 'play/api'])
  })

  test('a refresh of one project reads no other', async () => {
    const core = openCore()
    const repo = await tempRepo(path.join(core.home, 'wanted'))
    mkdirSync(repo.path('sub'))
    const wanted = core
      .session({ cwd: repo.path('sub') })
      .prompt('a')
      .flush()
    core.session().prompt('b').flush()

    await core.call('mirror.refresh', { scope: { project: repo.folder } })

    expect(await core.call('sessions.list', {})).toMatchObject([{ id: wanted.sessionId }])
  })

  test('a second config folder is read too', async () => {
    const core = openCore()
    const claudeDir = path.join(core.home, 'work-claude')
    core.session({ claudeDir }).prompt('a').flush()

    await core.call('settings.update', { claudeFolders: ['~/work-claude'] })

    expect(await core.scan()).toMatchObject({ sessions: 1 })
  })
})

test('the timeline pages both ways without a gap, even where times are equal', async () => {
  const core = openCore()
  const repo = await tempRepo(path.join(core.home, 'shop'))
  await repo.commit(
    { 'HANDOFF.md': '# Handoff\n\n## Next steps\n- Go on\n' },
    { at: '2026-03-02T09:00Z' },
  )
  for (let count = 0; count < 7; count++)
    core.session({ cwd: repo.folder, startAt: '2026-03-01T09:00Z' }).prompt('a').flush()
  await core.scan()
  const { entries } = await core.call('timeline.page', {})
  expect(entries.map(({ kind }) => kind)).toEqual([
    'handoff',
    'commit',
    ...Array(7).fill('session'),
  ])

  const page = await core.call('timeline.page', {
    before: entries[3].cursor,
    limit: 3,
    project: repo.folder,
  })
  const back = await core.call('timeline.page', { after: entries[4].cursor, limit: 4 })

  expect(page).toEqual({ entries: entries.slice(4, 7), hasOlder: true, hasNewer: true })
  expect(back).toEqual({ entries: entries.slice(0, 4), hasOlder: true, hasNewer: false })
  const bounds = ['2026-03-01T00:00:00Z', '2026-03-02T00:00:00Z', '2026-03-03T00:00:00Z']
  expect(await core.call('timeline.activity', { bounds })).toEqual([
    { sessions: 7, handoffs: 0, commits: 0 },
    { sessions: 0, handoffs: 1, commits: 1 },
  ])
})

test('a conversation opens at a match, with results beside their calls and secrets hidden', async () => {
  const core = openCore()
  const session = core.session()
  for (let turn = 0; turn < 50; turn++) session.prompt(`turn ${turn}`)
  session.bash('cat .env', 'DB_PASSWORD=hunter2-Zx81\nmarmalade').prompt('last').flush()
  await core.scan()
  const [{ anchor, snippet }] = await core.search('marmalade')

  const page = await core.call('sessions.conversation', {
    id: session.sessionId,
    position: { around: anchor.seq },
    limit: 3,
  })

  expect(page).toMatchObject({ hasEarlier: true, hasLater: false })
  expect(page.items[1]).toMatchObject({
    seq: anchor.seq,
    summary: 'cat .env',
    output: { text: 'DB_PASSWORD=[hidden]\nmarmalade' },
  })
  expect(snippet).toBe('marmalade')
})
