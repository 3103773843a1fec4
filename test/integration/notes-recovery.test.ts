import { appendFileSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { hookHandoff, turnLog } from '../support/notes'
import { CURRENT, HISTORY, installScript, open, recover, ROOT, touch } from '../support/notes-desk'
import { type Desk, interruptedSession, textsOf } from '../support/writing'
import { shownMode } from '../support/systems'

beforeEach(() => void vi.stubEnv('CLAUDE_PLUGIN_ROOT', ''))
afterEach(() => void vi.unstubAllEnvs())

const logOf = (id: string) => `${ROOT}/handoff_backups/handoff_raw_${id}.md`
const cursorOf = (id: string) => `${ROOT}/handoff_backups/.handoff_raw_${id}.cursor`
const pending = (desk: Desk, except?: string) =>
  desk.call('notes.pending', { folder: desk.repo.folder, except })
const notesIn = (text: string) => text.slice(text.indexOf('## Notes from this session'))

/** With the byte-order mark that a Windows script writes. */
function register(desk: Desk, id: string, fields: object) {
  const entry = { session_id: id, project: desk.repo.folder, status: 'crashed', ...fields }
  desk.put({ [`.claude/session_registry/${id}.json`]: `\uFEFF${JSON.stringify(entry)}` })
}

describe('finding the lost session', () => {
  test('recovery is due for the placeholder, new or old, and not for a quotation of it', async () => {
    const desk = await open()
    expect(await pending(desk)).toMatchObject({ path: desk.at(CURRENT) })
    desk.put({
      [CURRENT]: hookHandoff({
        notes: '_The /handoff skill should append decisions\nand questions here._',
      }),
    })
    expect(notesIn((await recover(desk)).text)).not.toMatch(/append decisions|questions here/)
    desk.put({
      [CURRENT]: hookHandoff({
        notes:
          'Real notes.\n\n<!-- HANDOFF_PLACEHOLDER: keep until /handoff replaces this block -->',
      }),
    })
    expect(await pending(desk)).toBeNull()
  })

  test('the placeholder alone raises the alert and the offer, and saving ends both', async () => {
    const desk = await open(null)
    const writer = desk
      .session({ startAt: Date.now() - 600_000 })
      .prompt('Raise the tax rate to twenty percent')
    desk.repo.write({ 'src/tax.ts': 'export const rate = 0.2\n' })
    const id = writer
      .edit('src/tax.ts', '0.19', '0.2')
      .reply('Done.')
      .endTurn()
      .exit()
      .flush().sessionId
    desk.put({ [CURRENT]: hookHandoff({ sessionId: id }) })
    await desk.scan()
    const alerts = () => desk.call('sessions.list', { needsRecovery: true })
    expect(await alerts()).toMatchObject([{ id }])
    expect(await desk.call('writing.offer', { session: id })).toMatchObject({
      target: { dialect: 'notes', purpose: 'recovery' },
    })

    await recover(desk)
    expect(await alerts()).toEqual([])
    expect(await desk.call('writing.offer', { session: id })).toBeNull()
  })

  test('after a hard kill, which leaves no placeholder, the real Notes are rotated and new ones written', async () => {
    const desk = await open({ notes: '### Goal\n\nSplit the invoices by country and year' })
    const { sessionId } = interruptedSession(desk)
    const { text } = await recover(desk)
    expect(text).toContain(`_Reconstructed by Baton for session ${sessionId}`)
    expect(text).toContain('It was about "Split the invoices by country and year"')
    expect(desk.list(HISTORY)).toHaveLength(1)
  })

  test('a placeholder from a compaction is filled while the session still writes', async () => {
    const desk = await open(null)
    const { sessionId } = interruptedSession(desk, { startAt: Date.now() - 20_000 })
      .compaction('So far: the rate.')
      .flush()
    desk.put({ [CURRENT]: hookHandoff({ sessionId }) })
    expect((await recover(desk)).text).toContain('Update the invoices')
    expect(desk.has(HISTORY)).toBe(false)
  })

  test('the registry picks the session of this project that ended last', async () => {
    const desk = await open()
    expect(await pending(desk)).toMatchObject({ candidates: [] })
    register(desk, 'early', { status: 'ended_clean', ended_at_utc: '2026-02-01T10:00:00Z' })
    register(desk, 'late', {
      crash_detected_at_utc: '2026-02-01T09:00:00Z',
      heartbeat_utc: '2026-02-01T11:00:00Z',
    })
    register(desk, 'running', { status: 'active', heartbeat_utc: '2026-02-01T12:00:00Z' })
    register(desk, 'elsewhere', { project: desk.plain, heartbeat_utc: '2026-02-01T13:00:00Z' })
    expect((await pending(desk))?.candidates).toEqual(['late'])
  })

  test('else the logs do, never the asking session, and the user where they are alike', async () => {
    const desk = await open()
    const log = (id: string, size: number, time: string) => {
      desk.put({ [logOf(id)]: 'x'.repeat(size) })
      touch(desk, logOf(id), `2026-02-01T${time}Z`)
    }
    log('lost', 5000, '10:00')
    log('fresh', 200, '11:00')
    expect((await pending(desk))?.candidates).toEqual(['lost'])
    log('fresh', 4000, '11:00')
    expect((await pending(desk, 'fresh'))?.candidates).toEqual(['lost'])
    expect(await pending(desk)).toMatchObject({ candidates: ['fresh', 'lost'] })
    await expect(recover(desk)).rejects.toThrow('Name one of: fresh, lost')
    expect((await recover(desk, { session: 'lo' })).report[0]).toContain('session lost')
  })
})

describe('reconstructing the Notes', () => {
  test('the log alone gives text and calls but no results, and what it cut is marked uncertain', async () => {
    const desk = await open({ sessionId: 'lost' })
    desk.repo.write({ 'src/tax.ts': 'export const rate = 0.2\n' })
    const calls = [
      ['Edit', { file_path: desk.repo.path('src/tax.ts'), old_string: '0.19', new_string: '0.2' }],
      ['Write', { file_path: desk.repo.path('src/long.ts'), content: 'x'.repeat(400) }],
      ['Bash', { command: 'npm test' }],
    ] as const
    desk.put({
      [logOf('lost')]: turnLog([
        {
          user: 'Raise the tax rate. Never touch the vendor folder.',
          assistant: 'The rate is raised.',
          calls,
          result: '**User:**\nNOISE',
        },
      ]),
    })
    const { path, text } = await recover(desk)
    const content = await desk.contentOf(path)
    expect(content.goal).toContain('Raise the tax rate')
    expect(textsOf(content.done)).toEqual([expect.stringContaining('src/tax.ts')])
    expect(textsOf(content.partial)).toEqual(['May have edited `src/long.ts` (uncertain)'])
    expect(text).toMatch(/The rate is raised[^]*npm test/)
    expect(text).not.toContain('NOISE')
  })

  test('the tail is what follows the cursor, up to a last line without a newline', async () => {
    const desk = await open()
    const session = desk.session().prompt('Raise the tax rate').reply('Raised.').flush()
    const id = session.sessionId
    session
      .prompt('Now update the invoices')
      .bash('npm run invoices', 'NOISE')
      .reply('The very last words.')
      .flush()
    writeFileSync(session.path, readFileSync(session.path, 'utf8').trimEnd())
    const turns = [
      { user: 'Never touch the vendor folder.', assistant: 'Understood.' },
      { user: 'Raise the tax rate', assistant: 'Raised.' },
    ]
    desk.put({ [logOf(id)]: turnLog(turns), [cursorOf(id)]: '2\n' })
    await desk.scan()
    expect((await recover(desk)).text).toMatch(
      /The very last words[^]*Never touch the vendor folder/,
    )
  })

  test('the newest history file by bytes is background, and stays as it is', async () => {
    const desk = await open()
    const earlier = (step: string) => hookHandoff({ notes: `### Next steps\n\n- ${step}` })
    const twins = {
      [`${HISTORY}/handoff_2026-02-01_100000.md`]: earlier('The first twin'),
      [`${HISTORY}/handoff_2026-02-01_100000_2.md`]: earlier('The second twin'),
    }
    desk.put(twins)
    interruptedSession(desk)
    const { path, text } = await recover(desk)
    expect(text).toContain('It had as a next step "The second twin"')
    expect(textsOf((await desk.contentOf(path)).nextSteps).join()).not.toContain('twin')
    expect(desk.list(HISTORY).map((name) => desk.read(`${HISTORY}/${name}`))).toEqual(
      Object.values(twins),
    )
  })

  test('the Notes open with their source and the crash, keep their order, and are shown under the id', async () => {
    const desk = await open()
    const session = interruptedSession(desk)
      .prompt('Use the new rate for old orders too')
      .tool(
        'AskUserQuestion',
        { questions: [{ question: 'Cents or floats?' }] },
        { text: '', details: { answers: { 'Cents or floats?': 'Cents' } } },
      )
      .reply('Cents it is. Should refunds use it too?')
      .flush()
    register(desk, session.sessionId, { turn_count: 12 })
    const { text, report } = await recover(desk)
    const [, opening, crash] = notesIn(text).split('\n\n')
    expect(opening).toMatch(
      new RegExp(`^_Reconstructed .*${session.sessionId}\\.jsonl.* may be incomplete\\._$`),
    )
    expect(crash).toMatch(/crashed.*unplanned after 12 turns/)
    expect(text).toMatch(
      /### Work produced[^]*### Decisions not in commits[^]*### Work in flight[^]*### Unanswered questions[^]*### Cautions[^]*### First commands to run/,
    )
    expect(report[0]).toContain(`Notes for session ${session.sessionId}`)
    expect(text).toContain(report.slice(2).join('\n'))
  })

  test.each(['\n', '\r\n'])(
    'every byte but the placeholder and its italics stays, with line ends %j',
    async (lineEnd) => {
      const desk = await open(null)
      const bytes = (text: string) => Buffer.from(text.replaceAll('\n', lineEnd), 'utf8')
      const stray = Buffer.from([0xff])
      const [head = '', tail = ''] = hookHandoff({ notes: 'NOTES' }).split('NOTES')
      desk.put({ [CURRENT]: Buffer.concat([stray, bytes(hookHandoff({}))]) })
      interruptedSession(desk)
      const { path, report } = await recover(desk)
      expect(readFileSync(path)).toEqual(
        Buffer.concat([stray, bytes(head + report.slice(2).join('\n') + tail)]),
      )
      expect(statSync(path).mode & 0o777).toBe(shownMode(0o600))
    },
  )

  test('nothing is saved unconfirmed, and a correction is saved in place and restamped', async () => {
    const desk = await open()
    installScript(desk, '.claude')
    const session = interruptedSession(desk).sessionId
    const placeholder = desk.read(CURRENT)
    expect(await recover(desk, {}, [])).toMatchObject({
      written: false,
      unanswered: [{ id: 'notes' }],
      text: placeholder,
    })
    await recover(desk, {}, ['notes'])
    const { text, warnings } = await recover(
      desk,
      { session, draft: { goal: 'The corrected goal' } },
      ['notes'],
    )
    expect(text.match(/_Reconstructed|The corrected goal|HANDOFF_SKEL_HMAC/g)).toHaveLength(3)
    expect(warnings).toEqual([])
    expect(desk.read('ran')).toBe(`.claude --restamp ${desk.repo.folder}\n`.repeat(2))
    expect(desk.has(HISTORY)).toBe(false)

    appendFileSync(desk.at(CURRENT), 'A line of my own\n')
    expect((await recover(desk, { session }, ['notes'])).unanswered).toMatchObject([
      { id: 'replace' },
    ])
  })

  test('Notes and prompt name applied edits, stray changes and the baseline', async () => {
    const desk = await open()
    await desk.repo.commit({ 'stray.txt': 'a\n', 'churn.txt': 'a\nb\n' })
    const id = interruptedSession(desk).sessionId
    desk.repo.write({ 'stray.txt': 'b\n', 'churn.txt': 'a\r\nb\r\n' })
    const notes = notesIn((await recover(desk)).text)
    expect(notes).toMatch(
      /Do not redo[^]*Edited src\/tax\.ts[^]*no recorded edit: stray\.txt[^]*git diff --stat\nnpm test/,
    )
    const { prompt } = await desk.call('recovery.get', { id })
    expect(prompt).toMatch(
      /- src\/tax\.ts \(uncommitted\)[^]*stray\.txt[^]*ran the tests with `npm test`/,
    )
    expect(notes + prompt).not.toContain('churn.txt')
  })

  test('with no log and no transcript the Notes state the gap and where to resume', async () => {
    const desk = await open()
    desk.put({
      [`${HISTORY}/handoff_2026-02-01_100000.md`]: hookHandoff({ notes: 'Earlier notes.' }),
    })
    register(desk, 'lost', { turn_count: 3 })
    const { text } = await recover(desk)
    expect(notesIn(text)).toMatch(
      /session lost[^]*after 3 turns[^]*Neither a turn log nor a transcript.*handoff_2026-02-01_100000\.md.*what you remember/,
    )
    expect(await pending(desk)).toBeNull()
  })

  test('a new handoff straight after recovery is questioned, and then rotates the recovered Notes', async () => {
    const desk = await open()
    interruptedSession(desk)
    const recovered = await recover(desk)
    expect((await desk.write({}, [])).unanswered).toMatchObject([{ id: 'rotate' }])
    await desk.write()
    expect(desk.list(HISTORY).map((name) => desk.read(`${HISTORY}/${name}`))).toEqual([
      recovered.text,
    ])
  })
})
