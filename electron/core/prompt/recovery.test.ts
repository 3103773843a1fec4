import { expect, test } from 'vitest'
import { sessionAtWork } from '../../../test/support/recovery'
import { NO_CHOICES } from './recovery'
import { revisionsOf } from './revision'
import { render } from './render'
import { sessionMaterial } from './session'

const TOPICS = [
  ['Paginate the orders endpoint with a cursor.', 'orders', 'Return the cursor for page size'],
  [
    'Translate the checkout emails into Dutch and Polish.',
    'emails',
    'Shorten the subject of template',
  ],
  [
    'Cache avatar thumbnails on disk with an eviction limit.',
    'avatars',
    'Handle the broken image number',
  ],
] as const

test('300 turns: the latest of three topics, rules of any age, and what lifted one', async () => {
  const { session, write, recover } = await sessionAtWork()
  session.prompt('hi').reply('Hello! What shall we work on?')
  const said: Record<number, string> = {
    3: 'Never push to the release branch.',
    20: "Don't touch the billing/ folder.",
    120: 'Always run the formatter before you commit.',
    150: 'You can change billing/ now, the audit is over.',
  }
  for (let turn = 0; turn < 300; turn++) {
    const [goal, folder, followUp] = TOPICS[Math.floor(turn / 100)]!
    session.prompt(turn % 100 === 0 ? goal : (said[turn] ?? `${followUp} ${turn} differently`))
    if (!said[turn]) write(`${folder}/part-${turn % 30}.js`, `export const step = ${turn}\n`)
    session.reply('Done.').endTurn()
    if (turn % 70 === 69) session.compaction('Work went on.')
  }
  session.prompt('continue')

  const { goal, prompt, tokens, items, instructions } = await recover()
  expect(goal).toMatch(/^continue .*Handle the broken image number 299.*Cache avatar thumbnails/)
  expect(goal).not.toMatch(/Paginate|Translate/)
  expect(tokens).toBeLessThanOrEqual(1000)
  expect(instructions).toEqual([said[3], said[120]])
  expect(prompt).not.toContain(said[20])
  expect(prompt).toMatch(/and 65 more files/)
  expect(items.find(({ text }) => text.includes(said[3]!))?.isBeforeCompaction).toBe(true)
  expect((await recover({ budget: 220 })).prompt).toContain(said[3])
})

test.each([
  [
    'German',
    'Hallo!',
    'Baue einen CSV-Export für die Rechnungen.',
    'Fass den Ordner vendor/ bitte nicht an.',
    'weiter',
  ],
  [
    'Japanese',
    'こんにちは',
    '請求書のCSVエクスポートを実装してください。',
    'vendor/ は変更しないでください。',
    '続けて',
  ],
  [
    'Swahili, which has no rules',
    'Habari',
    'Tengeneza njia ya kupakua ankara kama CSV.',
    'Usiguse folda ya vendor/ kamwe.',
    'endelea',
  ],
])('a session in %s keeps its goal and its rule', async (_name, greeting, request, rule, goOn) => {
  const { session, write, recover } = await sessionAtWork()
  session.prompt(greeting).reply(greeting).prompt(request)
  write('export.js', 'export {}\n')
  session.reply('✓').prompt(rule).reply('✓')
  for (let turn = 0; turn < 40; turn++) {
    session.prompt(`${goOn} ${turn}`)
    write('export.js', `export const step = ${turn}\n`)
    session.reply(request.repeat(40))
  }
  const { goal, prompt, tokens } = await recover()
  expect(goal).toContain(request)
  expect(prompt).toContain(rule)
  expect(tokens).toBeLessThanOrEqual(1000)
})

test('a message typed mid-turn stays, and a rewound one does not', async () => {
  const { session, recover } = await sessionAtWork()
  session.prompt('Add a search box to the header.').midTurnPrompt('Tabs, two wide.').reply('Added.')
  const fork = session.lastUuid
  session.prompt('Never use the debounce helper.').reply('Understood.')
  session.lastUuid = fork
  session.prompt('Do not restyle the logo.').reply('Understood.')
  const { instructions, prompt } = await recover()
  expect(instructions).toEqual(['Do not restyle the logo.'])
  expect(prompt).toContain('Tabs, two wide.')
  expect(prompt).not.toContain('debounce')
})

const standingIn = (prompt: string) => /## Standing rules\n(.+\n?)+/.exec(prompt)?.[0] ?? ''

test.each([
  'Skip the lint step this time.',
  'Do not reply until the build is green.',
  'Reply with exactly the word ready',
])('an order for one turn is no rule after that turn: %s', async (order) => {
  const { session, write, recover } = await sessionAtWork()
  session.prompt('Add a search box to the header.')
  write('search.js', 'export {}\n')
  session.midTurnPrompt(order).midTurnPrompt('Always skip the slow tests.')
  expect((await recover()).prompt).toContain(order)

  session.reply('Added.').prompt('Also give it a placeholder.')
  const { prompt } = await recover()
  expect(standingIn(prompt)).toContain('slow tests')
  expect(standingIn(prompt)).not.toContain(order)
  expect(prompt).toContain(order)
})

test('an order to change nothing ends when the user has changes made', async () => {
  const { session, write, recover } = await sessionAtWork()
  const [holdOff, lasting] = ["Don't change anything yet.", "Don't change anything in vendor/."]
  session.prompt(`Find out why the search is slow. ${holdOff} ${lasting}`).reply('No index.')
  expect(standingIn((await recover()).prompt)).toContain(holdOff)

  session.prompt('Then add the index.')
  write('index.sql', 'CREATE INDEX byName ON items (name);\n')
  const { prompt, draft } = await recover()
  expect(standingIn(prompt)).toContain(lasting)
  expect(standingIn(prompt) + draft.cautions.join()).not.toContain(holdOff)
})

test('a bug report and pasted output give no instructions', async () => {
  const { session, recover } = await sessionAtWork()
  const report = "The spinner never stops and I don't know why."
  session.prompt(
    `${report}\n\ndev@box:~/app$ npm start\nNo config found\nDo not use in production\n\nDon't upgrade React.`,
  )
  expect((await recover()).instructions).toEqual(["Don't upgrade React."])
})

test('plan, decisions, questions, dead ends and the running command are quoted', async () => {
  const { session, edit, repo, recover } = await sessionAtWork({ 'pool.js': 'const size = 4\n' })
  session.prompt('Stop the connection pool from running dry.')
  session.tool(
    'ExitPlanMode',
    { plan: '1. Raise the size' },
    { text: "The user doesn't want to proceed", isError: true },
  )
  session.tool('ExitPlanMode', { plan: '1. Release connections' }, 'User has approved your plan.')
  const answers = { 'Which driver?': 'pg' }
  session.tool(
    'AskUserQuestion',
    { questions: [{ question: 'Which driver?' }] },
    { text: '', details: { answers } },
  )
  edit('pool.js', 'size = 4', 'size = 40')
  session.remark('Eine größere Zahl verschiebt das Problem nur.').bash('git restore pool.js', '')
  repo.raw('restore', 'pool.js')
  session
    .bash('npm run migrate')
    .tool('AskUserQuestion', { questions: [{ question: 'Drop idle ones?' }] })

  const { prompt, draft, resumeNote } = await recover()
  expect(prompt).toContain('## Approved plan\n> 1. Release connections')
  expect(prompt).not.toContain('Raise the size')
  expect(draft).toMatchObject({
    decisions: ['"pg" (answering "Which driver?")'],
    failedApproaches: [
      'Tried and dropped: "Eine größere Zahl verschiebt das Problem nur."',
      'Tried and dropped: pool.js (reverted)',
    ],
    questions: ['Drop idle ones?'],
  })
  expect(resumeNote).toContain('`npm run migrate` was running')
  expect(resumeNote).not.toContain('pool.js')
})

test.each([
  ['a rerun', 'cd api && npm test 2>&1', 'npm test', null],
  ['a wider run', 'pytest tests/test_pool.py -k idle', 'make test', null],
  ['a narrower run', 'npm test', 'npm test -- pool.test.js', 'npm test'],
  ['another check', 'cargo clippy', 'cargo test', 'cargo clippy'],
  ['a search that found nothing', 'grep -r pool src', 'ls', null],
])('what %s leaves of a failure', async (_name, failed, passed, expected) => {
  const { session, recover } = await sessionAtWork()
  session
    .prompt('Fix the pool.')
    .bash(failed, 'Error: pool is empty', { exitCode: 1 })
    .bash(passed, 'ok')
  expect((await recover()).lastFailure).toEqual(
    expected && { command: expected, error: 'Error: pool is empty' },
  )
})

test('a failure is seen through a pipe', async () => {
  const { session, recover } = await sessionAtWork()
  session.prompt('Fix the pool.').bash('pytest | tail -3', 'E   assert 4 == 5\n1 failed, 8 passed')
  expect((await recover()).lastFailure?.error).toContain('assert 4 == 5')
})

test('a secret that the user named is hidden where it turns up bare', async () => {
  const { session, recover } = await sessionAtWork()
  session.prompt('Seed the staging database. The password is vK7-quartz-lamp.')
  session.todos([{ content: 'Log in with vK7-quartz-lamp', status: 'pending' }])
  session.bash('./seed vK7-quartz-lamp', 'rejected vK7-quartz-lamp', { exitCode: 2 })
  const recovery = await recover()
  expect(JSON.stringify(recovery)).not.toContain('quartz')
  expect(recovery.lastFailure?.command).toBe('./seed [hidden]')
})

test("the user's text survives ticking, and a rewritten item goes and returns with its tick", async () => {
  const { session, examined, recover } = await sessionAtWork()
  session.prompt('Add a search box. Never touch the logo. Do not add packages.')
  const { parts, prompt } = render(
    sessionMaterial(await examined(), { home: '/nowhere', nowMs: 0 }, NO_CHOICES),
    1000,
  )
  const text = `Read docs/search.md first.\n${prompt}`.replace(
    '"Never touch the logo."',
    'The logo is off limits.\n- Ask before renaming.',
  )
  const revisions = revisionsOf(parts, text, [], [])
  const shown = async (unticked: string[]) =>
    (await recover({ choices: { unticked, revisions } })).prompt
  const logo = parts.find((part) => part.text.startsWith('- "Never'))!.key
  const packages = parts.find((part) => part.text.startsWith('- "Do not'))!.key

  expect(await shown([])).toBe(text)
  expect(await shown([packages])).toBe(
    text.replace('\n- "Do not add packages."', '').replace('Do not add packages.', '…'),
  )
  expect(await shown([logo])).not.toContain('logo')
  expect(await shown([logo, packages])).toContain('Ask before renaming.')
})
