import { readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { contract } from '../../../shared/contract'
import { openCore } from '../../support/core'
import { fullOrSample } from '../../support/sample'

/** Every place in a record at which a value can be swapped. */
function placesIn(value: unknown): [object, string][] {
  if (typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap(([key, inner]) => [
    [value, key] as [object, string],
    ...placesIn(inner),
  ])
}

type Core = ReturnType<typeof openCore>

function claudeFile(core: Core) {
  const session = core
    .session()
    .prompt('go')
    .thinking('hm')
    .midTurnPrompt('and')
    .bash('ls', 'a', { exitCode: 1 })
  session
    .edit('a.ts', 'a', 'b')
    .write('HANDOFF.md', '# Handoff')
    .todos([{ content: 'x', status: 'pending' }])
  session
    .compaction('so far')
    .title('t')
    .raw({ type: 'queue-operation', operation: 'enqueue', content: '<a_b>c</a_b> d' })
    .raw({ type: 'relocated', relocatedCwd: core.home })
    .raw({ type: 'continued-in', continuedInSessionId: 'next' })
    .apiError('usage-limit')
    .interrupt()
    .endTurn()
    .exit()
    .flush()
  return session.path
}

function codexFile(core: Core) {
  return core
    .rollout({
      header: { history_mode: 'paginated' },
      base: { sessionId: 'a', rolloutId: 'a', ordinal: 2, byteCount: 9 },
    })
    .prompt('go')
    .event('user_message', { message: 'and', images: ['a'] })
    .event('item_completed', { item: { type: 'Plan', id: 'p', text: 'Do it' } })
    .command('ls', 'a', 1)
    .tool(
      'exec',
      'await tools.exec_command({ cmd: "ls", workdir: "a" })',
      'Script failed\nOutput:\n',
    )
    .patch(
      '*** Add File: HANDOFF.md\n+# Handoff\n*** Update File: a\n*** Move to: b\n-a\n+b\n*** Delete File: c',
    )
    .event('item_completed', {
      item: { type: 'CommandExecution', id: 'c', command: ['ls'], cwd: 'file:///a', exit_code: 1 },
    })
    .event('item_completed', {
      item: {
        type: 'FileChange',
        id: 'f',
        changes: { a: { unified_diff: '@@\n-a\n+b', move_path: 'b' } },
      },
    })
    .event('thread_goal_updated', { goal: { objective: 'win', status: 'active', createdAt: 1 } })
    .event('token_count', { rate_limits: { primary: { used_percent: 100, resets_at: 5 } } })
    .plan({ x: 'pending' })
    .record('compacted', { message: 'so far' })
    .event('token_count', { info: { last_token_usage: { input_tokens: 5 } } })
    .event('turn_aborted', { reason: 'interrupted' })
    .prompt('again')
    .answer('done')
    .event('thread_rolled_back', { num_turns: 1 })
    .event('task_complete', { error: { message: 'no', codex_error_info: 'other' } })
    .flush().path
}

test.each([claudeFile, codexFile])(
  'records with any value in any place, and any bytes between them, stop nothing (%#)',
  async (write) => {
    const core = openCore()
    const file = write(core)
    const lines = readFileSync(file, 'utf8').trimEnd().split('\n')
    const odd = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.string({ unit: 'binary' }),
      fc.constantFrom('__proto__', '\0', '..', -1, 1e308),
    )
    const mutation = fc.record({
      swaps: fc.array(fc.tuple(fc.nat(), odd), { minLength: 10, maxLength: 40 }),
      junk: fc.uint8Array(),
      at: fc.nat(),
    })

    const numRuns = fullOrSample(150, 15)
    const mutations = await fc.sample(fc.noBias(mutation), { seed: 8, numRuns })
    mutations.forEach(({ swaps, junk, at }, index) => {
      const records = lines.map((line) => JSON.parse(line))
      const places = records.flatMap(placesIn)
      for (const [where, value] of swaps) Reflect.set(...places[where % places.length], value)
      const bytes = Buffer.from(records.map((record) => `${JSON.stringify(record)}\n`).join(''))
      const cut = at % bytes.length
      writeFileSync(
        path.join(path.dirname(file), `rollout-fuzz-${index}.jsonl`),
        Buffer.concat([bytes.subarray(0, cut), junk, bytes.subarray(cut)]),
      )
    })
    await core.call('settings.update', { keepCopies: false })
    const { warnings } = await core.scan()

    expect(warnings.filter(({ message }) => !message.startsWith('Line '))).toEqual([])
    const sessions = contract['sessions.list'].output.parse(await core.call('sessions.list', {}))
    expect(sessions).toHaveLength(numRuns + 1)
    contract['projects.list'].output.parse(await core.call('projects.list', {}))
    for (const { id } of sessions) {
      contract['sessions.conversation'].output.parse(
        await core.call('sessions.conversation', { id }),
      )
      expect(
        (await core.call('prompts.resume', { target: { session: id } })).tokens,
      ).toBeLessThanOrEqual(1000)
    }
  },
)

test('any text is a query, and any word that was said can be found', async () => {
  const core = openCore()
  const words = await fc.sample(fc.string({ unit: 'grapheme', minLength: 1, maxLength: 8 }), {
    seed: 8,
    numRuns: fullOrSample(300, 50),
  })
  const session = core.session()
  for (const word of words) session.prompt(`say ${word} now`)
  session.flush()
  await core.scan()

  for (const word of words)
    expect(await core.call('search.query', { query: `say ${word}` }), word).toMatchObject({
      hits: [{ id: session.sessionId, missingWords: [] }],
      corrections: [],
    })
  const piece = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string(),
    fc.constantFrom(
      '"',
      ' ',
      'say',
      'kind:',
      'after:',
      'file:',
      'project:',
      'NEAR(',
      '*',
      '++',
      '库',
    ),
  )
  const numRuns = fullOrSample(1000, 150)
  for (const pieces of await fc.sample(fc.array(piece), { seed: 8, numRuns })) {
    contract['search.query'].output.parse(
      await core.call('search.query', { query: pieces.join('') }),
    )
  }
})

// At full size, work that grew with the square of these would take hours, and never end the test.
const FLOOD_LENGTH = fullOrSample(1_000_000, 50_000)

test.each([
  'a',
  'aB',
  ' ',
  '{',
  '{"',
  '<system-reminder>',
  '<a ',
  '> a.md',
  '库',
  'é',
  '\u0301',
  '"',
  '+',
  'password=',
  '\n',
])('a flood of %j is read, searched and shown', async (unit) => {
  const core = openCore()
  const flood = unit.repeat(FLOOD_LENGTH / unit.length)
  const session = core.session().prompt(`walnut ${flood}`).bash(flood, `${flood} pecan`).flush()
  writeFileSync(session.path, `${flood.replaceAll('\n', '')}\n`, { flag: 'a' })
  await core.call('mirror.refresh', {})

  expect([await core.found('walnut'), await core.found('pecan')]).toEqual([
    [session.sessionId],
    [session.sessionId],
  ])
  await core.search(flood)
  expect((await core.call('sessions.conversation', { id: session.sessionId })).items).toHaveLength(
    2,
  )
})
