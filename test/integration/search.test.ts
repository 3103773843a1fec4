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
  ['migra', 'run the migration', 'migra'],
  ['migrat postg', 'the migration to postgres', 'migrat'],
  ['foo-bar.ts:12', 'at src/foo-bar.ts:12:7', 'foo-bar.ts:12'],
  ['C++', 'port it to C++17', 'C++'],
  ['c#', 'the C# client', 'C#'],
  ['"unclosed', 'an unclosed bracket', 'unclosed'],
  ['NOT OR', 'this or not', 'or'],
  ['creme brulee', 'a crème brûlée', 'crème'],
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
  'herd '.repeat(9) + 'x'.repeat(5000),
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

test('words that are spread over a session find it, with a note', async () => {
  const core = openCore()
  const session = core.session().prompt('the webhook fails').reply('it needs a retry').flush()
  core.session().prompt('another webhook').flush()
  await core.scan()

  expect(await core.call('search.query', { query: 'webhook retry' })).toMatchObject({
    hits: [{ id: session.sessionId }],
    notes: [expect.stringContaining('No one message')],
  })
})

test('each of the spread words must be in the session, and the last may be unfinished', async () => {
  const core = openCore()
  const spread = (...lines: string[]) =>
    lines.reduce((session, line) => session.prompt(line), core.session()).flush()
  const session = spread('the webhook fails', 'add a retry', 'with a backoff')
  spread('the webhook fails', 'with a backoff')
  spread('add a retry', 'with a backoff')
  spread(...Array(5).fill('go back'))
  await core.scan()

  expect(await core.found('webhook retry backo')).toEqual([session.sessionId])
  expect(await core.found('webhook retry back')).toEqual([session.sessionId])
  expect(await core.found('backoff webhook retry')).toEqual([session.sessionId])
  expect(await core.found('webhook absent backoff')).toEqual([])
})

test('whole words come first, and do not hide a session that has only the prefix', async () => {
  const core = openCore()
  const whole = core.session().prompt('a hedgehog error').flush()
  const longer = core.session().prompt('two hedgehog errors').flush()
  await core.scan()

  for (const query of ['hedgehog error', 'hedgehog_error'])
    expect(await core.found(query)).toEqual([whole.sessionId, longer.sessionId])
})

test('in tool text, the shortest completions fill a page, and a longer page has every match', async () => {
  const core = openCore()
  const printed = (output: string, day: number) =>
    core
      .session({ startAt: `2026-03-0${day}T12:00Z` })
      .prompt('hi')
      .bash('ls', output)
      .flush().sessionId
  const together = printed('one hedgehog', 1)
  const apart = [printed('hedgerow, not one', 2), printed('hedgehog, not one', 3)]
  const longer = printed('one hedgehogs', 4)
  printed('two hedgehog', 5)
  await core.scan()

  expect(await core.found('one hedge', 1)).toEqual([together])
  await core.call('mirror.scan', { rebuild: true })
  expect((await core.found('one hedge')).sort()).toEqual([together, ...apart, longer].sort())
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
