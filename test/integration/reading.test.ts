import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { micromark } from 'micromark'
import { expect, test } from 'vitest'
import { placesUnder } from '../../electron/core/system/places'
import { batonJson, runBaton } from '../support/baton'
import { openCore } from '../support/core'

type Core = ReturnType<typeof openCore>
type Writer = ReturnType<Core['session']>

/** Types a prompt in the place of an earlier one, as the agent records a rewind. */
function retype(session: Writer, earlier: string, content: string) {
  const records = readFileSync(session.flush().path, 'utf8').trim().split('\n')
  const { parentUuid } = records
    .map((line) => JSON.parse(line))
    .find(({ message }) => message?.content === earlier)
  return session.record({ type: 'user', parentUuid, message: { role: 'user', content } })
}

async function rewoundTexts(core: Core, id: string) {
  await core.scan()
  const { items } = await core.call('sessions.conversation', { id })
  return (await core.call('sessions.rewound', { id })).map(({ fromSeq, beforeSeq }) =>
    items.filter(({ seq }) => seq >= fromSeq && seq < beforeSeq).map(({ body }) => body.text),
  )
}

test('rewinds are found as a session grows, and a deeper one takes in the earlier', async () => {
  const core = openCore()
  const session = core.session().prompt('One').reply('1').prompt('Two').reply('2')
  session.prompt('Three').reply('3').flush()
  expect(await rewoundTexts(core, session.sessionId)).toEqual([])

  retype(session, 'Three', 'Four').reply('4').flush()
  expect(await rewoundTexts(core, session.sessionId)).toEqual([['Three', '3']])

  retype(session, 'Two', 'Five').reply('5').flush()
  expect(await rewoundTexts(core, session.sessionId)).toEqual([
    ['Two', '2', 'Three', '3', 'Four', '4'],
  ])
})

test('turns that Codex rolled back are rewound, also at the very end', async () => {
  const core = openCore()
  const session = core.rollout().prompt('One').answer('1').prompt('Two').answer('2')
  session.event('thread_rolled_back', { num_turns: 1 }).flush()
  expect(await rewoundTexts(core, session.sessionId)).toEqual([['Two', '2', 'Went back 1 turn']])
})

test('a Markdown export keeps text as text, marks what was rewound and hides secrets', async () => {
  const core = openCore()
  const secret = 'Zq8vK2mXw91LpT4r'
  const diff = '- old pkg/__init__.py\n+ new ```'
  const session = core
    .session()
    .prompt(`Connect with DB_PASSWORD=${secret}`)
    .reply('It is **done**. <script>alert(1)</script> ![chart](https://example.com/a.png) `<b>`')
    .prompt('Use tabs')
    .reply('An open fence:\n```js\nlet a')
  retype(session, 'Use tabs', diff)
    .edit('src/limit.ts', 'const LIMIT = 1', 'const LIMIT = 2')
    .bash('cat </details> log', `${secret}\n${'x '.repeat(3000)}`, { exitCode: 1 })
    .subagent({ description: 'Find the callers' }, (agent) => agent.reply(`Logged in: ${secret}`))
    .flush()
  const id = session.sessionId

  const { paths } = await batonJson(core.home, ['export', id, '--markdown', '--to', 'out'])

  expect(paths).toEqual([path.join(core.home, 'out', `${id}.md`)])
  const markdown = readFileSync(paths[0], 'utf8')
  expect(markdown).not.toContain(secret)
  const html = micromark(markdown, { allowDangerousHtml: true })
  expect(html).toContain('It is <strong>done</strong>. &lt;script&gt;alert(1)&lt;/script&gt;')
  expect(html).toContain('![chart](https://example.com/a.png) <code>&lt;b&gt;</code>')
  expect(html).toMatch(/<h2>You · [\d :-]+ · rewound<\/h2>\n<blockquote>\n<p>Use tabs/)
  expect(html).toMatch(/<h2>You · [\d :-]+<\/h2>\n<pre><code class="language-text">- old pkg/)
  expect(html).toContain(`${diff}\n</code>`)
  expect(html).toContain('-const LIMIT = 1\n+const LIMIT = 2')
  expect(html).toContain('<summary>Bash (failed): cat &lt;/details> log</summary>')
  expect(html).toMatch(/<em>2,0\d\d more characters left out<\/em>/)
  expect(html).toMatch(/<h1>Subagent: Find the callers<\/h1>[^]*Logged in: /)

  const again = await runBaton(core.home, ['export', id, '--markdown', '--to', 'out'])
  expect(again.stderr).toContain('overwrites nothing')
})

test('a secret that a terminal has coloured is hidden, and a late change of a long text is exported', async () => {
  const core = openCore()
  const secret = 'Zq8vK2mXw91LpT4r'
  const lines = Array.from({ length: 600 }, (_, line) => `line ${line}\n`).join('')
  const { sessionId: id } = core
    .session()
    .prompt('Look')
    .bash('grep --color=always PASS conf', `DB_\u001b[01;31mPASS\u001b[mWORD=${secret}`)
    .edit('long.txt', `${lines}old`, `first\n${lines}new`)
    .edit('bell.txt', 'ring\u0007', 'ring')
    .flush()
  await core.scan()

  const { paths } = await core.call('sessions.exportMarkdown', { id, folder: core.home })

  const markdown = readFileSync(paths[0], 'utf8')
  expect(markdown).toContain('DB_PASSWORD=[hidden]')
  expect(markdown.match(/^[-+]\w+/gm)).toEqual(['+first', '-old', '+new', '-ring', '+ring'])
})

test('find counts what the window shows, and gives no part of a secret away', async () => {
  const core = openCore()
  const { sessionId: id } = core
    .session()
    .prompt('Use DB_PASSWORD=Quokka-81xT4-mZ9w and *.ts')
    .reply('Call the `ledger` module in a.ts, not theledger.')
    .edit('a.txt', 'same wombat\nold', 'same wombat\nnew wombat')
    .flush()
  await core.scan()
  const find = (text: string, isQuery = false) =>
    core.call('search.inSession', { id, text, isQuery })
  const counts = async (text: string) => (await find(text)).items.map(({ count }) => count)

  expect(await counts('wombat')).toEqual([2])
  expect(await counts('the ledger module')).toEqual([1])
  expect(await counts('*.ts')).toEqual([1])
  expect(await counts('quokka')).toEqual([])
  expect((await find('DB_PASSWORD quok', true)).terms).toEqual(['DB_PASSWORD'])

  const [replaced, latest] = await Promise.allSettled([counts('wom'), counts('womb')])
  expect([replaced.status, latest]).toEqual(['rejected', { status: 'fulfilled', value: [2] }])
})

test('recent searches keep no secret, and go when anything is forgotten', async () => {
  const core = openCore()
  const secret = 'Zq8vK2mXw91LpT4r'
  const { sessionId: id } = core.session().prompt(`Feed the wombat DB_PASSWORD=${secret}`).flush()
  await core.scan()
  for (const query of ['wombat', 'feed', `wombat ${secret}`, 'wombat'])
    await core.call('search.remember', { query, found: { kind: 'session', id } })
  expect(await core.call('search.recent', {})).toEqual(['wombat', 'feed'])
  const file = path.join(placesUnder(core.home).dataDir, 'mirror', 'recent-searches.json')
  expect(readFileSync(file, 'utf8')).not.toContain(secret)

  await core.call('sessions.forget', { id })

  expect(existsSync(file)).toBe(false)
  expect(await core.call('search.recent', {})).toEqual([])
})
