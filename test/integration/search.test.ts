import { readFileSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { openCore } from '../support/core'
import { writeFiles } from '../support/folders'

test.each([
  ['budget', 'call fetchOtterBudget now', 'Budget'],
  ['OtterBudget', 'call fetchOtterBudget now', 'OtterBudget'],
  ['fetchotterbudget', 'call fetchOtterBudget now', 'fetchOtterBudget'],
  ['header', 'parseHTTPHeader fails', 'Header'],
  ['retry_limit', 'raise MAX_RETRY_LIMIT_MS', 'RETRY_LIMIT'],
  ['GitHub', 'push to github', 'github'],
  ['"github actions"', 'use GitHub Actions here', 'GitHub Actions'],
  ['migra', 'run the migration', 'migration'],
  ['migrat postg', 'the migration to postgres', 'migration'],
  ['foo-bar.ts:12', 'at src/foo-bar.ts:12:7', 'foo-bar.ts:12'],
  ['C++', 'port it to C++17', 'C++'],
  ['c#', 'the C# client', 'C#'],
  ['"unclosed', 'an unclosed bracket', 'unclosed'],
  ['NOT OR', 'this or not', 'or'],
  ['statuses', 'one status for all', 'status'],
  ['unifying', 'they are unified now', 'unified'],
  ['using', 'it was used twice', 'used'],
  ['Rechnungen', 'die Rechnung fehlt', 'Rechnung'],
  ['миграции', 'тут миграция', 'миграция'],
  ['ошбика', 'тут ошибка', 'ошибка'],
  ['결제를', '결제 오류', '결제'],
  ['我们之前讨论过库存吗', '请检查库存数量', '库存'],
  ['fetchOterBudget', 'call fetchOtterBudget now', 'fetchOtterBudget'],
  ['lib/old/ledger.ts', 'open src/ledger.ts', 'ledger.ts'],
  ["what was the walrus's problem?", 'a walrus came', 'walrus'],
  ['creme brulee', 'a crème brûlée', 'crème brûlée'],
  ['café', 'the cafe\u0301 menu', 'café'],
  ['strasse', 'die Straße', 'Straße'],
  ['ОШИБКА', 'тут ошибка', 'ошибка'],
  ['库存', '请检查库存数量', '库存'],
  ['库', '请检查仓库', '库'],
  ['订单API', '修改订单API接口', '订单API'],
  ['データベース', 'このデータベースを直す', 'データベース'],
  ['결제', '오늘 결제를 고쳤다', '결제'],
  ['file:///tmp/report', 'open file:///tmp/report.html', 'file:///tmp/report'],
])('%s finds "%s"', async (query, text, highlighted) => {
  const core = openCore()
  const session = core.session().prompt('hello').reply(text).flush()
  core.session().prompt('hello').reply('C is another language').flush()
  await core.scan()

  const hits = await core.search(query)

  expect(hits.map(({ id }) => id)).toEqual([session.sessionId])
  const [{ snippet, highlights }] = hits
  expect(snippet.slice(highlights[0].start, highlights[0].end)).toBe(highlighted)
})

test.each([
  '',
  '"',
  '""',
  '*',
  '(((',
  '\0',
  '\ud800',
  'a:b:',
  'kind:',
  '"herd thundering"',
  'herd-thundering',
  'x'.repeat(5000),
  'what is the zorblint',
  '"thunder" herd',
  '"thunderign"',
])('query %# finds nothing and raises no error', async (query) => {
  const core = openCore()
  core.session().prompt('the thundering herd').flush()
  await core.scan()

  expect(await core.found(query)).toEqual([])
})

test('handoffs and prose rank above tool output, however much of it there is', async () => {
  const core = openCore()
  writeFiles(core.home, {
    'code/shop/HANDOFF.md': '# Handoff\n\n## Next steps\n- Fix the ledger\n',
  })
  const said = core
    .session({ startAt: '2025-01-01T09:00Z' })
    .prompt('hello')
    .reply('the ledger is off')
    .flush()
  const noisy = core.session().prompt('hello')
  for (let count = 0; count < 30; count++) noisy.bash('ls', 'ledger ledger')
  noisy.flush()
  await core.scan()

  expect(await core.search('ledger')).toMatchObject([
    { kind: 'handoff', foundIn: 'Next step', line: 4 },
    { id: said.sessionId, foundIn: 'Reply' },
    { id: noisy.sessionId, foundIn: 'Tool output', matchCount: 30 },
  ])
})

test('one long session does not fill the page, and a higher limit reaches every match', async () => {
  const core = openCore()
  const long = core.session()
  for (let count = 0; count < 1500; count++) long.prompt('widget')
  long.flush()
  for (let day = 1; day <= 5; day++)
    core
      .session({ startAt: `2025-01-0${day}T09:00Z` })
      .prompt('widget')
      .flush()
  await core.scan()

  expect(await core.call('search.query', { query: 'widget', limit: 3 })).toMatchObject({
    hits: { length: 3 },
    hasMore: true,
  })
  expect(await core.call('search.query', { query: 'widget', limit: 6 })).toMatchObject({
    hits: { length: 6 },
    hasMore: false,
  })
})

test('the session that is about the words comes before one that has them in passing', async () => {
  const core = openCore()
  const about = core.session().prompt('the webhook fails').reply('a webhook needs a retry')
  about.prompt('retry how often?').flush()
  const passing = core.session().prompt('tidy the docs')
  passing.reply(`One webhook. ${'Then more on the docs. '.repeat(50)} One retry.`).flush()
  const partial = core.session().prompt('hi').reply('another webhook').flush()
  await core.scan()

  expect(await core.search('why did we retry the webhooks')).toMatchObject([
    { id: about.sessionId, missingWords: [] },
    { id: passing.sessionId, missingWords: [] },
    { id: partial.sessionId, missingWords: ['retry'], matchCount: null },
  ])
  expect(await core.found('"retry" webhook')).toEqual([about.sessionId, passing.sessionId])
})

test('sessions, subagents, Codex and handoffs forgive alike, and say what became of a word', async () => {
  const core = openCore()
  writeFiles(core.home, {
    'code/shop/HANDOFF.md': '# Handoff\n\n## Next steps\n- Archive the invoices\n',
  })
  const parent = core.session().prompt('prune the orchard')
  parent.subagent({ description: 'Look' }, (agent) => agent.reply('the lanterns flicker')).flush()
  const codex = core.rollout().prompt('sharpen the chisels').flush()
  await core.scan()

  for (const [query, typo, used, hit] of [
    ['archiving', 'invocies', 'invoices', { kind: 'handoff', line: 4 }],
    ['pruned', 'lantrens', 'lanterns', { id: parent.sessionId }],
    ['sharpening', 'chissels', 'chisels', { id: codex.sessionId }],
  ] as const) {
    expect(await core.call('search.query', { query: `${query} ${typo} tedious` })).toMatchObject({
      hits: [{ ...hit, missingWords: [] }],
      corrections: [
        { typed: typo, used },
        { typed: 'tedious', used: null },
      ],
      notes: [expect.stringContaining(used), expect.stringContaining('left out')],
    })
  }
})

test('a slip is mended even if somebody made it before', async () => {
  const core = openCore()
  for (let count = 0; count < 12; count++) core.session().prompt('the release').flush()
  const right = core.session().prompt('a changelog for the release').flush()
  const slipped = core.session().prompt('make a relase').flush()
  await core.scan()

  const { hits, corrections } = await core.call('search.query', { query: 'relase changelog' })
  expect([hits[0].id, corrections]).toEqual([
    right.sessionId,
    [{ typed: 'relase', used: 'release' }],
  ])
  expect(await core.found('relase')).toEqual([slipped.sessionId])
})

test('what a live session appends is forgiven too, and a forgotten one suggests no word', async () => {
  const core = openCore()
  const session = core.session().prompt('plant the marigolds').flush()
  await core.scan()
  for (let count = 0; count < 300; count++) session.reply('on it')
  session.reply('watering the begonias').flush()
  await core.scan()

  expect(await core.search('marigold watered begonais')).toMatchObject([
    { id: session.sessionId, missingWords: [] },
  ])
  await core.call('sessions.forget', { id: session.sessionId })
  expect(readFileSync(core.places.mirrorPath, 'latin1')).not.toMatch(/marigold|begonia/)
})

test.each(['String to replace not found', 'git push', 'no such file: git'])(
  '%s opens at that text',
  async (line) => {
    const core = openCore()
    const prose = 'I found no string to push, so git will not replace it.'
    core.session().prompt(prose).reply(prose).flush()
    const session = core.session().prompt(prose).bash('make', `Oh: ${line} here`, { exitCode: 1 })
    session.bash('make', line.replaceAll(' ', '-'), { exitCode: 1 }).reply(prose).flush()
    await core.scan()

    const [{ id, snippet, highlights }] = await core.search(line)

    expect([id, snippet]).toEqual([session.sessionId, `Oh: ${line} here`])
    expect(highlights).toEqual([{ start: 4, end: 4 + line.length }])
  },
)

test('a prompt with most of the words is shown before a long output that has them all', async () => {
  const core = openCore()
  const output = ['first', 'publish', 'package', 'npm'].join(' and so on'.repeat(40) + ' ')
  core.session().prompt('can we publish our package to npm?').bash('cat notes', output).flush()
  await core.scan()

  expect(await core.search('first publish package npm')).toMatchObject([{ foundIn: 'You' }])
})

test('a count covers all of a session, and narrowing never raises it', async () => {
  const core = openCore()
  const session = core.session().prompt('the ledger is off').bash('cat ledger', 'ledger rows')
  session.bash('make', 'no ledger rows', { exitCode: 1 }).flush()
  core.session().prompt('nothing failed here').flush()
  await core.scan()
  const counts = async (query: string) => (await core.search(query)).map((hit) => hit.matchCount)

  expect(await counts('ledger')).toEqual([3])
  expect(await counts('ledger rows')).toEqual([2])
  expect(await counts('ledger kind:tool')).toEqual([2])
  expect(await core.search('kind:error')).toMatchObject([
    { id: session.sessionId, matchCount: 1, snippet: 'Exit code 1 no ledger rows' },
  ])
})

test('every match of one session is listed, in reading order or best first', async () => {
  const core = openCore()
  const session = core.session().prompt('Count the Buttons').bash('ls', 'button, button')
  session.subagent({ description: 'Look' }, (agent) => agent.reply('a red button'))
  session.reply('one red button is left').flush()
  core.session().prompt('another button').flush()
  await core.scan()
  const id = session.sessionId
  const find = (text: string, isQuery = false) =>
    core.call('search.inSession', { id, text, isQuery })

  const { items } = await find('UTTON')
  expect(items.map(({ anchor, count }) => [anchor.subagent !== null, count])).toEqual([
    [false, 1],
    [false, 2],
    [true, 1],
    [false, 1],
  ])
  expect(await core.call('sessions.item', { id, anchor: items[1].anchor })).toMatchObject({
    kind: 'tool',
  })
  expect(await find('button', true)).toEqual({
    items: items.map(({ anchor }) => ({ anchor, count: 1 })),
    terms: expect.arrayContaining(['Buttons', 'button']),
  })
  expect(await find('red button', true)).toMatchObject({
    items: { length: 2 },
    terms: ['red button'],
  })
  expect(
    await core.call('search.query', {
      query: `button session:${id.slice(0, 30)}`,
      otherMatches: 2,
    }),
  ).toMatchObject({
    hits: [{ id, matchCount: 4, otherMatches: { length: 2 } }],
  })
})

test('whole words come first, and do not hide a session that has only the prefix', async () => {
  const core = openCore()
  const whole = core.session().prompt('a hedgehog error').flush()
  const longer = core.session().prompt('two hedgehog errors').flush()
  await core.scan()

  for (const query of ['hedgehog error', 'hedgehog_error'])
    expect(await core.found(query)).toEqual([whole.sessionId, longer.sessionId])
})

test('an unfinished word is found in tool text', async () => {
  const core = openCore()
  const printed = (output: string) =>
    core.session().prompt('hi').bash('ls', output).flush().sessionId
  const [together, apart] = [printed('red hedgehog'), printed('hedgerow, not red')]
  await core.scan()

  expect(await core.found('red hedge')).toEqual([together, apart])
})

test('filters narrow a search, or list on their own', async () => {
  const core = openCore(undefined, () => Date.parse('2026-03-20T12:00Z'))
  const at = (name: string) => path.join(core.home, 'code', name)
  const shop = core.session({ cwd: at('shop'), branch: 'fix/tax', startAt: '2026-03-02T12:00Z' })
  shop.prompt('rounding').edit('src/tax.ts', 'a', 'b').flush()
  const blog = core
    .session({ cwd: at('my blog'), startAt: '2026-03-18T12:00Z' })
    .prompt('hi')
    .bash('grep rounding', '')
    .flush()
  await core.scan()

  for (const filter of [
    'project:shop',
    'project:~/code/shop',
    'branch:tax',
    'file:src/tax.ts',
    'kind:prompts',
    'before:2026-03-10',
  ]) {
    expect(await core.found(`rounding ${filter}`), filter).toEqual([shop.sessionId])
  }
  for (const filter of [
    'project:"my blog"',
    'kind:command',
    'after:2026-03-18',
    'after:7d',
    'after:"5 days ago"',
  ]) {
    expect(await core.found(`${filter} rounding`), filter).toEqual([blog.sessionId])
  }
  expect(await core.found('rounding branch:mai')).toEqual([])
  expect(await core.found('rounding kind:handoff')).toEqual([])
  expect(await core.found('rounding project:code')).toEqual([])
  expect(await core.found('file:tax.ts')).toEqual([shop.sessionId])
  expect(await core.call('search.query', { query: 'rounding before:03/04/2026' })).toMatchObject({
    hits: { length: 2 },
    notes: [expect.stringContaining('before:03/04/2026')],
  })
})

test('a snippet hides a secret, even one whose name lies outside it', async () => {
  const core = openCore()
  core
    .session()
    .prompt('hi')
    .bash('env', `API_TOKEN=${'Zx81k'.repeat(14)} parsnip`)
    .flush()
  await core.scan()

  expect((await core.search('parsnip'))[0].snippet).not.toContain('Zx81k')
})

test('colour codes hide neither a word nor a secret', async () => {
  const core = openCore()
  const secret = 'Zq8vK2mXw91LpT4r'
  const session = core
    .session()
    .prompt('hi')
    .bash('grep', `DB_\u001b[01;31mPASSWORD\u001b[m=${secret}`)
  session.reply(`the numbat logs in with ${secret}`).flush()
  await core.scan()

  expect(await core.search('db_password')).toMatchObject([{ snippet: 'DB_PASSWORD=[hidden]' }])
  expect(await core.search('numbat')).toMatchObject([
    { snippet: 'the numbat logs in with [hidden]' },
  ])
})
