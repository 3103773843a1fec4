import { utimesSync } from 'node:fs'
import { expect, test } from 'vitest'
import { sessionMapName } from '../../electron/core/dialects/session-map/traits'
import { openCore } from '../support/core'
import { tempRepo } from '../support/repo'
import { interruptedSession, SOME_WORK, textsOf, writingDesk } from '../support/writing'

const open = () => writingDesk('session-map')
const MAP = 'code/shop/.canon/tasks/session-main.md'
const NO_SKILLS = 'Skill drift was not checked: there is no claude/skills/ folder.'
const headingsOf = (text: string) => text.match(/(?<=^## ).+/gm)
const CORE = ['State', 'Mistakes worth not repeating', 'Standing cautions']

test('any session gets the front matter, the three sections and the report', async () => {
  const desk = await open()
  interruptedSession(desk)
  const { text, report } = await desk.write({ draft: {} })
  expect(text).toMatch(
    /^---\ntitle: Session map\ndescription: [^:]+ \d{4}-\d\d-\d\d \d\d:\d\d\n---\n\n# Session map\n\n.*disposable/,
  )
  expect(headingsOf(text)).toEqual(CORE)
  expect(report).toEqual(['✅ Session map written: .canon/tasks/session-main.md', NO_SKILLS])
})

test('once turned on, only the first manual compaction of a session is blocked', async () => {
  const desk = await open()
  const compact = (session: string, trigger = 'manual') =>
    openCore(desk.home).call('hooks.blockCompaction', {
      session,
      trigger,
      folder: desk.repo.path('src'),
    })
  expect(await compact('one')).toBeNull()
  await desk.call('settings.update', { blockFirstCompaction: true })
  expect(await compact('one', 'auto')).toBeNull()
  expect(await compact('one')).toContain(desk.at(MAP))
  expect(await compact('one')).toBeNull()
  expect(await compact('two')).not.toBeNull()
  expect(desk.has(desk.places.mirrorPath)).toBe(false)
})

test('with nothing beyond git it declines in one line, and still runs the drift check', async () => {
  const desk = await open()
  desk.repo.write({ 'src/tax.ts': 'changed\n' })
  expect(await desk.write({ draft: { done: ['Changed the rate'] } })).toMatchObject({
    written: false,
    unanswered: [],
    report: [expect.stringMatching(/^✅ No session map\. .+git/), NO_SKILLS],
  })
  expect(desk.has('code/shop/.canon')).toBe(false)
})

test('outside git it stops, and says why', async () => {
  const desk = await open()
  await expect(desk.write({ folder: desk.plain })).rejects.toThrow(
    /^❌ Not a git repository\..*named after the branch/,
  )
})

test.each([
  ['feat/jwt/refresh', 'session-jwt-refresh.md'],
  ['spike/Parser', 'session-spike-Parser.md'],
  ['fix', 'session-fix.md'],
  [null, 'session-latest.md'],
])('the branch %s gives %s', (branch, name) => expect(sessionMapName(branch)).toBe(name))

test("a linked worktree's map goes to the main one, under its own branch's name", async () => {
  const desk = await open()
  const main = await tempRepo(desk.at('my code/the shop'))
  await main.commit({ 'a.txt': '' })
  main.raw('worktree', 'add', '--quiet', '-b', 'feat/jwt/refresh', desk.at('linked'))
  main.raw('worktree', 'add', '--quiet', '--detach', desk.at('detached'))
  await desk.write({ folder: desk.at('linked') })
  await desk.write({ folder: desk.at('detached') })
  expect(desk.list('my code/the shop/.canon/tasks')).toEqual([
    'session-jwt-refresh.md',
    'session-latest.md',
  ])
  expect(desk.has('linked/.canon')).toBe(false)
})

test("marked lines become memory files first, and are cited with the session's own", async () => {
  const desk = await open()
  desk.repo.write({ '.canon/memory/ports.md': 'Use port 81\n' })
  desk
    .session()
    .prompt('Remember the port')
    .write('.canon/memory/ports.md', 'Use port 81\n')
    .reply('Saved it for later.')
    .flush()
  expect((await desk.preview({ draft: {} })).changes).toHaveLength(1)

  const wish = {
    draft: { memories: [{ text: 'Cents are integers' }, { text: 'Not marked', isKept: false }] },
  }
  const [memory, map] = (await desk.preview(wish)).changes
  expect(map?.path).toBe(desk.at(MAP))
  const { text } = await desk.write(wish)
  expect(desk.read(memory!.path)).toBe('Cents are integers\n')
  expect(text).toMatch(/`\.canon\/memory\/cents-integers-\w+\.md`[^]*`\.canon\/memory\/ports\.md`/)

  const before = desk.repo.raw('status', '--short', '-uall')
  await desk.call('prompts.resume', { target: { folder: desk.repo.folder } })
  expect(desk.repo.raw('status', '--short', '-uall')).toBe(before)
})

test('a fact goes to a tracked context entry and is reported, unless the caller does not commit', async () => {
  const desk = await open()
  const contextEntry = '.canon/context/taxes.md'
  await desk.repo.commit({ [contextEntry]: '# Taxes\n' })
  const draft = { memories: [{ text: 'Cents are integers', contextEntry }] }
  expect((await desk.write({ draft, options: { commits: false } })).report).toHaveLength(2)
  expect(desk.repo.raw('diff', '--name-only')).toBe('')
  expect(desk.list('code/shop/.canon/memory')).toHaveLength(1)

  expect((await desk.write({ draft })).report.slice(2)).toEqual([
    `Added to ${contextEntry}, which has to be committed.`,
  ])
  expect(desk.read(`code/shop/${contextEntry}`)).toBe('# Taxes\n- Cents are integers\n')
  const elsewhere = { memories: [{ text: 'Floats drift', contextEntry: 'src/tax.ts' }] }
  expect((await desk.write({ draft: elsewhere })).warnings[0]).toContain('no tracked context entry')
})

test('skills committed since the session began are listed by name, with their newest commit', async () => {
  const desk = await open()
  const commit = async (name: string, time: string) =>
    (
      await desk.repo.commit({ [`claude/skills/${name}`]: time }, { at: `2026-02-01T${time}Z` })
    ).slice(0, 7)
  const start = await commit('before/SKILL.md', '09:00')
  await commit('zebra/SKILL.md', '10:10')
  const apple = await commit('apple/SKILL.md', '10:20')
  const zebra = await commit('zebra/SKILL.md', '10:30')
  await commit('other/notes.md', '10:40')
  desk.repo.write({ 'claude/skills/before/SKILL.md': 'uncommitted' })
  desk.session({ startAt: '2026-02-01T10:00Z' }).prompt('Tidy the skills').flush()
  const { path, report } = await desk.write()
  expect(report[1]).toBe(
    `Skill drift since \`${start}\`: apple (\`${apple}\`), zebra (\`${zebra}\`).`,
  )
  expect(textsOf((await desk.contentOf(path)).cautions).at(-1)).toBe(report[1])

  const session = desk
    .session({ startAt: '2020-01-01T10:00Z' })
    .prompt('Begin the shop')
    .flush().sessionId
  expect((await desk.write({ session })).report[1]).toMatch(
    /the oldest commit.*apple.*before.*zebra/,
  )
})

test('a refusal of the drift check is recorded, and the map is written all the same', async () => {
  const desk = await open()
  expect((await desk.write()).text).toContain(`## Standing cautions\n\n- ${NO_SKILLS}`)
  const unborn = await tempRepo(desk.plain)
  unborn.write({ 'claude/skills/a/SKILL.md': '' })
  expect((await desk.write({ folder: desk.plain })).text).toContain(
    'not checked: the repository has no history',
  )
})

test('shipped work, the working tree and what the board has are left out', async () => {
  const desk = await open()
  interruptedSession(desk)
  await desk.repo.commit({ '.canon/tasks/priority.md': '- [ ] Write the changelog\n' })
  const { text } = await desk.write({ draft: {} })
  expect(text).toContain('Update the invoices')
  expect(text).not.toMatch(/changelog|Change the rate|src\/tax\.ts/)
})

test('lines without a source and citations that do not resolve are flagged', async () => {
  const desk = await open()
  const sha = desk.repo.raw('rev-parse', '--short', 'HEAD')
  const cautions = [
    'The rate is in `src/tax.ts:1`',
    `See commit ${sha}`,
    'Tests are slow',
    'See `src/nowhere.ts:9`',
  ]
  const { text, warnings } = await desk.write({ draft: { cautions } })
  const lineOf = (part: string) => text.split('\n').findIndex((line) => line.includes(part)) + 1
  expect(warnings).toEqual([
    `1 line with no commit, task or file cited: ${lineOf('slow')}.`,
    `1 line with a citation that was not found: ${lineOf('nowhere')}.`,
  ])
})

test("a session replaces its own map unasked, and another's or an unknown one only by agreement", async () => {
  const desk = await open()
  const [one, two] = [interruptedSession(desk).sessionId, interruptedSession(desk).sessionId]
  await desk.write({ session: one })
  const own = await desk.write({ session: one, draft: { goal: 'Another goal' } }, [])
  expect(own.written).toBe(true)
  expect(await desk.write({ session: two }, [])).toMatchObject({
    text: own.text,
    reason: expect.stringContaining(one),
  })
  desk.put({ [MAP]: `${own.text}\nBy someone\n` })
  expect((await desk.write({ session: one }, [])).reason).toContain("may be another session's")
})

test('only the orchestrator gets its sections, and going over 350 words is reported', async () => {
  const desk = await open()
  const long = 'word '.repeat(360)
  const draft = { ...SOME_WORK, decisions: ['Merged the fix'], nextSteps: [long] }
  const plain = await desk.write({ draft })
  expect(headingsOf(plain.text)).toEqual(CORE)
  expect(plain.warnings).toContainEqual(expect.stringContaining('over the cap of 350'))
  const { text, warnings } = await desk.write({ draft, options: { role: 'orchestrator' } })
  expect(headingsOf(text)).toEqual([
    'State',
    'Decisions taken under delegated authority',
    ...CORE.slice(1),
    'Resume',
  ])
  expect(warnings.join()).not.toContain('350')
})

test('the newest map is presented as scratch notes', async () => {
  const desk = await open()
  const { path, text } = await desk.write()
  const { prompt } = await desk.call('prompts.resume', { target: { folder: desk.repo.folder } })
  expect(prompt).toMatch(/scratch notes: measure their counts and sizes afresh/)

  desk.put({
    'code/shop/.claude/tasks/session-old.md': text,
    'code/shop/.canon/tasks/index.md': '',
  })
  utimesSync(path, 1, 1)
  expect(await desk.call('validation.get', { target: { folder: desk.repo.folder } })).toMatchObject(
    {
      path: desk.repo.path('.claude/tasks/session-old.md'),
    },
  )
})
