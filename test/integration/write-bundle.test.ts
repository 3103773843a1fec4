import { expect, test } from 'vitest'
import type { TranscriptWriter } from '../../electron/core/demo/transcript-writer'
import type { CoreEvent } from '../../shared/events'
import { Bundle } from '../../shared/models/bundle'
import { eventually } from '../support/core'
import { type Desk, interruptedSession, SOME_WORK, textsOf, writingDesk } from '../support/writing'

const BANK = 'code/shop/memory-bank'
const open = () => writingDesk('bundle')
const jsonBeside = (desk: Desk, path: string) =>
  Bundle.parse(JSON.parse(desk.read(path.replace(/sessions\/(.+)\.md$/, '$1.json'))))

function replyAt(session: TranscriptWriter, tokens: number, fields = {}) {
  const usage = {
    input_tokens: 5,
    cache_read_input_tokens: tokens - 105,
    cache_creation_input_tokens: 100,
    output_tokens: 900,
  }
  const message = { role: 'assistant', content: [{ type: 'text', text: 'Working on it.' }], usage }
  return session.record({ type: 'assistant', message, ...fields }).flush()
}

/** A memory bank as the dialect's own server leaves it. */
async function withStoredSession() {
  const desk = await open()
  const thought = (number: number, branch: string, text: string) =>
    `### Thought ${number}${branch && ` (Branch: ${branch})`}\n\n**ID:** t${number}\n**Confidence:** 0.9\n**Created:** 2026-03-12T12:58:00.016075\n\n${text}\n\n---\n`
  const memory = (id: string, session: string, confidence: number, text: string, tags: string) => ({
    [`${BANK}/memories/${id}.md`]: `# ${text.slice(0, 50)}...\n\n**Memory ID:** ${id}\n**Session ID:** ${session}\n**Confidence:** ${confidence}\n\n## Content\n${text}\n\n## Code Snippet\n\`\`\`ts\nround(${id})\n\`\`\`\n\n## Tags\n${tags}\n\n---\n*Memory stored in markdown format*`,
  })
  desk.put({
    [`${BANK}/sessions/s1.md`]: `# Speed up invoices

**Session ID:** s1
**Type:** coding
**Created:** 2026-03-12T12:58:00.016075

## Problem Statement
Speed up invoices

## Success Criteria
Under a second

## Thoughts (4)

${thought(1, '', 'Idle musing')}
${thought(2, 'b1', 'Try a cache')}
${thought(3, 'b1', 'More on the cache')}
${thought(4, 'b2', 'Try a queue')}
## Memories (0)

## Architecture Decisions (1)

### Storage

**ID:** d1
**Context:** Reads dominate

**Options Considered:** Redis, SQLite

**Chosen Option:** SQLite

**Rationale:** No server to run

**Consequences:** One writer

---

## Discovered Packages (1)

### sqlite v3

**Status:** installed
`,
    ...memory(
      'm1',
      's1',
      0.7,
      'Rounding each line first is what the tax office expects of us',
      'Taxes, rounding',
    ),
    ...memory('m2', 's1', 0.95, 'Fonts load slowly', 'pdf'),
    ...memory('m3', 's1', 0.69, 'A mere hunch', 'taxes'),
    ...memory('m4', 'other', 0.9, 'From another session', 'taxes'),
  })
  await desk.call('mirror.refresh', { scope: { project: desk.repo.folder } })
  return { desk, source: { folder: desk.repo.folder } }
}

test('a bundle is built from a session or any handoff, with a problem and criteria that can be edited', async () => {
  const desk = await open()
  const session = interruptedSession(desk).sessionId
  const { handoff } = await desk.write({
    dialect: 'digest',
    draft: { ...SOME_WORK, failedApproaches: ['Floats'] },
  })
  const ofSession = (await desk.call('bundles.generate', { source: { session } })).bundle
  expect(ofSession).toMatchObject({
    session_id: session,
    changed_modules: ['`src/tax.ts`'],
    git: { branch: 'main' },
  })
  expect([ofSession.problem, ofSession.success_criteria]).toEqual(
    Array(2).fill(expect.stringContaining('Raise the tax rate')),
  )

  const { bundle } = await desk.call('bundles.generate', { source: { handoff: handoff!.id } })
  expect(bundle).toMatchObject({
    problem: SOME_WORK.goal,
    next_action: 'Run `npm test`',
    unresolved_risks: ['Failed approach: Floats'],
  })
  const { text } = await desk.write({
    draft: { goal: 'Totals are off', successCriteria: 'All green' },
  })
  expect(text).toContain('## Problem Statement\nTotals are off\n\n## Success Criteria\nAll green')
})

test('a decision has its chosen option and rationale, and all six fields on a line each', async () => {
  const desk = await open()
  const { path, text } = await desk.write({
    draft: { decisions: ['Integer cents — floats\ndrift'] },
  })
  expect(text).toMatch(
    /### Integer cents\n\n\*\*ID:\*\* .+\n\*\*Context:\*\* .+\n\n\*\*Options Considered:\*\* .+\n\n\*\*Chosen Option:\*\* Integer cents\n\n\*\*Rationale:\*\* floats drift\n\n\*\*Consequences:\*\* .+/,
  )
  expect(textsOf((await desk.contentOf(path)).decisions)).toEqual(['Integer cents — floats drift'])
})

test('of a transcript, what cites a file or is ticked becomes a memory', async () => {
  const desk = await open()
  desk
    .session()
    .prompt('Why are totals off?')
    .reply('The rate in src/tax.ts is out of date. It took a while. Invoices cache it.')
    .flush()
  const { draft } = await desk.request()
  const contents = async (memories: typeof draft.memories) =>
    jsonBeside(desk, (await desk.write({ draft: { memories } })).path).memories.map(
      ({ content, confidence }) => [content, confidence],
    )
  const cited = ['The rate in src/tax.ts is out of date.', 0.8]
  expect(
    await contents(draft.memories!.map((one) => ({ ...one, isKept: one.text.includes('cache') }))),
  ).toEqual([cited, ['Invoices cache it.', 0.8]])
  expect(await contents(draft.memories)).toEqual([cited])
  expect(desk.list(`${BANK}/memories`)).toHaveLength(1)
})

test('a stored session is joined with its memory files, counted, and rid of scratch', async () => {
  const { desk, source } = await withStoredSession()
  const { bundle } = await desk.call('bundles.generate', { source })
  expect(bundle).toMatchObject({
    session_id: 's1',
    success_criteria: 'Under a second',
    thoughts: [{ content: 'Try a cache' }, { content: 'Try a queue' }],
    memories: [
      {
        id: 'm1',
        content: expect.stringMatching(/expects of us$/),
        tags: ['Taxes', 'rounding'],
        code_snippet: 'round(m1)',
      },
      { id: 'm2', confidence: 0.95 },
    ],
    architecture_decisions: [
      {
        id: 'd1',
        options_considered: 'Redis, SQLite',
        chosen_option: 'SQLite',
        rationale: 'No server to run',
      },
    ],
    analysis: { total_thoughts: 4, total_branches: 2, total_memories: 3, discovered_packages: 1 },
    git: { branch: null, head: null },
  })

  const stored = desk.read(`${BANK}/sessions/s1.md`)
  const { text } = await desk.write({ draft: {} })
  expect(text).toMatch(/Total Thoughts:\*\* 4[^]*Try a queue/)
  expect(desk.read(`${BANK}/sessions/s1.md`)).toBe(stored)
  expect(desk.read(`${BANK}/memories/m1.md`)).toContain('**Session ID:** s1')
})

test('thinking is counted and left out, as is tool output', async () => {
  const desk = await open()
  const session = interruptedSession(desk).bash('cat big.log', 'PAGES OF OUTPUT').flush().sessionId
  await desk.scan()
  const generated = await desk.call('bundles.generate', { source: { session } })
  expect(JSON.stringify(generated)).not.toMatch(/lookup table|PAGES OF OUTPUT/)
  expect(generated.bundle.analysis).toMatchObject({
    total_thoughts: 1,
    total_branches: 0,
    discovered_packages: 0,
  })
})

test('a session shows its context against both settings, from its last main reply', async () => {
  const desk = await open()
  const session = replyAt(desk.session().prompt('Go'), 30_000)
  replyAt(session, 99_000, { isSidechain: true }).apiError('overloaded').flush()
  await desk.call('settings.update', { ceilingTokens: 80_000 })
  await desk.scan()
  expect(await desk.call('sessions.list', {})).toMatchObject([
    { context: { tokens: 30_000, checkpointTokens: 45_000, ceilingTokens: 80_000 } },
  ])
})

test('crossing the trigger keeps one checkpoint between compactions, and notifies only if asked to', async () => {
  const desk = await open()
  const events: CoreEvent[] = []
  desk.subscribe((event) => event.type === 'checkpoint' && events.push(event))
  const history = replyAt(desk.session().prompt('Long ago'), 90_000).sessionId
  const writer = replyAt(
    desk.session({ startAt: Date.now() - 30_000 }).prompt('Raise the tax rate'),
    44_999,
  )
  const kept = async (session = writer.sessionId) =>
    (await desk.call('checkpoints.list', { session })).map((one) => one.contextTokens)
  await desk.scan()
  desk.watch()
  replyAt(writer, 45_000)
  await eventually(async () => expect(await kept()).toEqual([45_000]))
  expect(events).toEqual([])

  await desk.call('settings.update', { notifyAtCheckpoint: true })
  replyAt(writer, 60_000)
  replyAt(replyAt(writer.compaction('So far'), 9000), 50_000)
  await eventually(() =>
    expect(events).toMatchObject([{ sessionId: writer.sessionId, contextTokens: 50_000 }]),
  )
  expect(await kept()).toEqual([50_000, 45_000])
  expect(await kept(history)).toEqual([])
})

test('a checkpoint can be asked for, and goes with the other copies', async () => {
  const desk = await open()
  const session = interruptedSession(desk).sessionId
  await desk.scan()
  const checkpoint = await desk.call('checkpoints.keep', { session, cause: 'compaction' })
  expect(checkpoint?.markdown).toContain('Never touch the vendor folder')
  expect(await desk.call('checkpoints.list', { session })).toEqual([checkpoint])
  await desk.call('archive.deleteCopies', {})
  await desk.call('settings.update', { keepCopies: false })
  expect(await desk.call('checkpoints.keep', { session })).toBeNull()
  expect(await desk.call('checkpoints.list', { session })).toEqual([])
})

test('a bundle is trimmed to the ceiling, the least confident first', async () => {
  const desk = await open()
  await desk.call('settings.update', { ceilingTokens: 1500 })
  const memories = Array.from({ length: 30 }, (_, at) => ({
    text: `Conclusion ${at} ${'about the taxes '.repeat(10)}`,
    confidence: 0.7 + at / 100,
  }))
  const { path, warnings } = await desk.write({ draft: { ...SOME_WORK, memories } })
  const kept = jsonBeside(desk, path).memories.map(({ content }) => Number(content.split(' ')[1]))
  expect(kept.length).toBeGreaterThan(2)
  expect(kept).toEqual(kept.map((_, at) => 29 - at))
  expect(warnings).toEqual([
    `${30 - kept.length} items had to be left out or cut to fit 1,500 tokens.`,
  ])
  expect(
    (await desk.preview({ draft: { goal: 'A long goal. '.repeat(1500) } })).tokens,
  ).toBeLessThanOrEqual(1500)
})

test('Markdown and JSON say the same, the Markdown is the handoff, and the index lists it once', async () => {
  const desk = await open()
  const { sessionId } = interruptedSession(desk)
  await desk.write()
  const { path } = await desk.write()
  const { goal, commit, nextSteps, done } = await desk.contentOf(path)
  const json = await desk.contentOf(`${BANK}/${sessionId}.json`)
  expect([json.goal, json.commit, textsOf(json.nextSteps), textsOf(json.done)]).toEqual([
    goal,
    commit,
    textsOf(nextSteps),
    textsOf(done),
  ])
  expect(await desk.call('handoffs.list', {})).toMatchObject([{ path }])
  expect(desk.read(`${BANK}/index.md`)).toMatch(
    new RegExp(
      `^# Session Registry\n\n## Active Sessions\n\n- \\*\\*${sessionId}\\*\\*: ${SOME_WORK.goal} \\(coding, [\\d-]+\\)\n\n## Archived`,
    ),
  )

  desk.put({ [`${BANK}/index.md`]: '# Another tool\n' })
  expect((await desk.write()).warnings).toEqual([
    expect.stringContaining('belongs to another tool'),
  ])
  expect(desk.read(`${BANK}/index.md`)).toBe('# Another tool\n')
})

test('a session is analysed, and exported in both formats with its memories filtered by tags', async () => {
  const { desk, source } = await withStoredSession()
  expect(Object.keys(await desk.call('bundles.analyze', { source })).join(' ')).toBe(
    'session_id session_type total_thoughts total_memories total_branches architecture_decisions discovered_packages created_at updated_at',
  )
  const exported = async (options: object) =>
    desk.read((await desk.call('bundles.export', { source, filename: 'out', ...options })).path)
  expect(await desk.call('bundles.export', { source, filename: 'out' })).toMatchObject({
    filename: 'out',
    format: 'markdown',
    export_type: 'session',
    status: 'exported',
  })
  expect(desk.read(`${BANK}/out`)).toContain('## Architecture Decisions (1)\n- Storage: SQLite')
  expect(JSON.parse(await exported({ format: 'json' }))).toMatchObject({
    session_id: 's1',
    problem: 'Speed up invoices',
  })

  const ids = async (tags: string) =>
    JSON.parse(await exported({ format: 'json', export_type: 'memories', tags })).map(
      ({ id }: { id: string }) => id,
    )
  expect([
    await ids(''),
    await ids('tax|PDF'),
    await ids('tax&pdf'),
    await ids('tax&round'),
  ]).toEqual([['m2', 'm1'], ['m2', 'm1'], [], ['m1']])
  expect(await exported({ export_type: 'memories', tags: 'pdf' })).toMatch(
    /^# Exported Memories\n\n## Fonts load slowly\.\.\.\n[^]*round\(m2\)/,
  )
})

test('an export stays in the memory bank, and replaces no other kind of file', async () => {
  const { desk, source } = await withStoredSession()
  desk.put({ [`${BANK}/progress.md`]: '# Progress\n' })
  for (const filename of [
    ' ',
    '../README.md',
    '/etc/out',
    'sessions/s1.md',
    'index.md',
    'progress.md',
  ]) {
    await expect(desk.call('bundles.export', { source, filename })).rejects.toMatchObject({
      code: expect.stringMatching(/bad-input|conflict/),
    })
  }
  await expect(desk.call('bundles.analyze', { source: { folder: desk.plain } })).rejects.toThrow(
    'no session and no handoff',
  )
})
