import {
  appendFileSync,
  copyFileSync,
  mkdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import path from 'node:path'
import { gunzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import type { TranscriptWriter } from '../../electron/core/demo/transcript-writer'
import { openDatabase } from '../../electron/core/system/database'
import { batonJson, runBaton } from '../support/baton'
import { openCore } from '../support/core'
import { writeFiles } from '../support/folders'
import { connectMcp } from '../support/mcp'
import { type Files, tempRepo } from '../support/repo'

const ROUND = 'export function round(cents: number) {\n  return Math.round(cents / 5) * 5\n}\n'
const TAX = 'export const taxRate = 0.19\nexport const reducedRate = 0.07\n'
const CLOSED = 'export const isSwissShopOpen = false\n'
const ASK_ROUND = 'Round every price to five cents, as the Swiss shop needs it'
const ASK_TAX = 'Add the two tax rates that the German shop has to charge'

async function shop() {
  const core = openCore()
  const repo = await tempRepo(path.join(core.home, 'code', 'shop'))
  await repo.commit({ 'README.md': 'A shop that sells tea\n' })
  return {
    ...core,
    repo,
    /** The session runs `git commit`, which prints nothing, and git records it meanwhile. */
    async commitIn(session: TranscriptWriter, files: Files, message: string) {
      session.bash(`git commit -qam "${message}"`)
      const sha = await repo.commit(files, { message, at: session.nowMs })
      session.wait(1000).result('')
      return sha
    },
    async why(file: string, line?: number) {
      return core.call('history.why', { target: { file: repo.path(file), line } })
    },
  }
}

describe('an outline', () => {
  async function longSession() {
    const made = await shop()
    const session = made.session({ startAt: '2026-03-02T10:00:00Z' })
    session.prompt(ASK_ROUND).write('src/round.ts', ROUND).midTurnPrompt('Keep it short')
    session.subagent({ description: 'Test it' }, (agent) =>
      agent.write('test/round.ts', 'ok').reply('Done'),
    )
    const sha = await made.commitIn(session, { 'src/round.ts': ROUND }, 'Round prices')
    session.bash('gh pr create --fill', 'https://git.invalid/shop/pull/7').reply('Opened.')
    session.raw({ type: 'pr-link', prNumber: 7, prUrl: 'https://git.invalid/shop/pull/7' })
    const fork = session.lastUuid
    session.prompt('Drop the Swiss shop').write('src/dropped.ts', 'gone')
    session.subagent({ description: 'Drop it' }, (agent) =>
      agent.write('src/closed.ts', CLOSED).reply('Done'),
    )
    await made.commitIn(session, { 'src/closed.ts': CLOSED }, 'Close the shop')
    session.bash('gh pr create --fill', 'https://git.invalid/shop/pull/9').reply('Dropped.')
    session.lastUuid = fork
    session.prompt('Why five cents?').reply('There are no smaller coins.')
    session.raw({ type: 'pr-link', prNumber: 7, prUrl: 'https://git.invalid/shop/pull/7' })
    session.raw({ type: 'pr-link', prNumber: 8, prUrl: 'javascript:void(0)' })
    session.moveTo({ branch: 'tax' }).prompt(ASK_TAX).write('src/tax.ts', TAX)
    session.bash('git commit -m Tax', '[gone 1a2b3c4] Tax\n 1 file changed')
    session.bash('npm test', 'FAIL tax.test.ts', { exitCode: 1 })
    session.tool('Read', { file_path: 'src/tax.ts' }).flush()
    appendFileSync(session.path, '{"type":"pr-link",}\n')
    await made.scan()
    return { ...made, sha, id: session.sessionId }
  }

  test('lists the requests that stand, each with what came of it', async () => {
    const { call, id, sha } = await longSession()
    const none = { files: [], commits: [], pullRequests: [], failure: null }
    expect(await call('history.outline', { id })).toMatchObject([
      {
        number: 1,
        text: ASK_ROUND,
        additions: [{ text: 'Keep it short' }],
        files: ['src/round.ts', 'test/round.ts'],
        commits: [{ sha, inRepository: { subject: 'Round prices' } }],
        pullRequests: [{ number: 7 }],
        failure: null,
      },
      { number: 2, text: 'Why five cents?', ...none, answer: 'There are no smaller coins.' },
      {
        number: 3,
        files: ['src/tax.ts'],
        commits: [{ sha: '1a2b3c4', subject: 'Tax', inRepository: null }],
        failure: { command: 'npm test', error: 'FAIL tax.test.ts' },
        answer: null,
      },
    ])
  })

  test('leads to one request, and to a prompt that knows nothing of the later ones', async () => {
    const { home, call, id } = await longSession()
    const { stdout, stderr } = await runBaton(home, ['show', id, '--outline'])
    expect(stderr).toMatch(/\.jsonl: Line \d+/)
    expect(stdout).toMatch(
      /^1 .*Round every price[^]*Commit \w{7} Round prices[^]*Failed: npm test/m,
    )
    const one = await batonJson(home, ['show', id, '--request', '2'])
    expect(one.conversation.map(({ body }) => body.text)).toEqual([
      'Why five cents?',
      'There are no smaller coins.',
    ])

    expect((await runBaton(home, ['show', id, '--request', '1'])).stdout).not.toContain('Drop the')
    expect((await runBaton(home, ['show', id])).stdout).toMatch(/took back.*\n\nYou.*\n +Drop the/)

    const earlier = await batonJson(home, ['recover', id, '--as-of', '1'])
    expect(earlier.prompt).toContain('as it stood after request 1 of 3')
    expect(earlier.goal).toContain('Round every price')
    expect(earlier).toMatchObject({
      ending: 'finished',
      endingDetail: expect.stringContaining('request 1'),
    })
    expect(JSON.stringify(earlier)).not.toMatch(/tax|smaller coins|dropped|closed\.ts/i)
    await expect(call('recovery.get', { id, asOf: 4 })).rejects.toThrow('has 3 requests')
    expect((await call('recovery.get', { id, budget: 120 })).prompt).toContain('--outline')
  })

  test('gives the work of a request that was taken back to no other, and tells agents so', async () => {
    const { home, repo, why, id } = await longSession()
    const { origins } = await why('src/closed.ts')
    expect(origins).toMatchObject([{ session: { id }, request: null, follows: null }])
    expect(origins[0].evidence).toContain('The user later took that request back.')

    const mcp = await connectMcp(home, repo.folder)
    const { items } = await mcp.call('read_session', { session_id: id, limit: 50 })
    const prompts = items.filter(({ kind }) => kind === 'prompt')
    expect(prompts.filter((item) => item.is_rewound)).toMatchObject([
      { text: 'Drop the Swiss shop' },
    ])
  })
})

test('the timeline has a session on each day of work, by the zone that it is read in', async () => {
  const { session: start, commitIn, scan, call } = await shop()
  const session = start({ startAt: '2026-03-07T17:00:00Z' })
  session.prompt(ASK_ROUND).write('a.ts', 'a').at('2026-03-07T19:00:00Z').write('b.ts', 'b')
  await commitIn(session, { 'a.ts': 'a' }, 'Round prices')
  session.reply('Done.').flush()
  await scan()
  const days = async (timeZone = 'UTC') =>
    (await call('timeline.page', { timeZone })).entries.filter((entry) => entry.kind === 'session')
  const [saturday] = await days()

  session.at('2026-03-09T09:00:00Z').prompt(ASK_TAX).reply('Added.').prompt('Thanks').reply('Sure.')
  session.at('2026-03-11T09:00:00Z').endTurn().exit().flush()
  await scan()
  expect(await days()).toMatchObject([
    {
      at: expect.stringContaining('03-09'),
      day: {
        isFirst: false,
        isLast: true,
        promptCount: 2,
        editCount: 0,
        requests: [ASK_TAX, 'Thanks'],
      },
    },
    { at: saturday.at, day: { isFirst: true, isLast: false, promptCount: 1, editCount: 2 } },
  ])
  const { entries } = await call('timeline.page', {})
  expect(entries.filter(({ kind }) => kind === 'commit')).toMatchObject([
    { sessionId: session.sessionId },
    { sessionId: null },
  ])
  const bounds = [7, 8, 9, 10].map((day) => new Date(Date.UTC(2026, 2, day)).toISOString())
  const activity = await call('timeline.activity', { bounds })
  expect(activity.map(({ sessions }) => sessions)).toEqual([1, 0, 1])

  // Midnight there is at 18:15 UTC, between Saturday's two edits.
  expect((await days('Asia/Kathmandu')).map(({ day }) => day.editCount)).toEqual([0, 1, 1])
  await expect(days('Atlantis')).rejects.toThrow('Not a time zone')
})

test('a commit made while a call waited is the call’s only if the call ran and names it', async () => {
  const { session: start, repo, scan, call, why, commitIn } = await shop()
  const session = start({ startAt: '2026-03-07T10:00:00Z' }).prompt(ASK_ROUND)
  const meanwhile = (file: string, message: string) =>
    repo.commit({ [file]: TAX }, { message, at: session.wait(300_000).nowMs })

  session.bash('git commit -qam "Round the \\"Swiss\\" prices"')
  await meanwhile('by-hand.ts', 'Mend a typo by hand')
  const other = start({ startAt: session.nowMs + 60_000 }).prompt(ASK_TAX)
  await commitIn(other, { 'other.ts': TAX }, 'Tax')
  other.flush()
  await meanwhile('own.ts', 'Round the "Swiss" prices')
  session.result('').bash('git commit -qam "Round the other prices"')
  await meanwhile('refused.ts', 'Round the other prices')
  session.refuse().flush()
  await scan()

  const { entries } = await call('timeline.page', {})
  const made = entries.filter(({ kind, sessionId }) => kind === 'commit' && sessionId)
  expect(made.map(({ commit, sessionId }) => [commit.subject, sessionId])).toEqual([
    ['Round the "Swiss" prices', session.sessionId],
    ['Tax', other.sessionId],
  ])
  expect(await call('history.outline', { id: session.sessionId })).toMatchObject([
    { commits: [{ subject: 'Round the "Swiss" prices' }] },
  ])
  expect((await why('by-hand.ts')).origins).toEqual([])
  expect((await why('refused.ts')).origins).toEqual([])

  rmSync(session.path)
  mkdirSync(session.path)
  expect((await call('timeline.page', {})).entries).toHaveLength(entries.length)
})

test('the commits in a mirror of format 3 are dated anew, and stand with their session', async () => {
  const before = await shop()
  const session = before.session({ startAt: '2026-03-03T10:00:00Z' }).prompt(ASK_ROUND)
  const sha = await before.commitIn(session, { 'a.ts': 'a' }, 'Round prices')
  session.flush()
  await before.scan()
  await before.close()
  const mirror = openDatabase(before.places.mirrorPath)
  // That format had the time of the latest rebase.
  mirror.exec(`DROP TABLE workMarks; DROP TABLE commitCalls; UPDATE commits SET atMs = atMs + 9e7;
    PRAGMA user_version = 3`)
  mirror.close()

  const { scan, call } = openCore(before.home)
  await scan()
  expect((await call('timeline.page', { limit: 2 })).entries).toMatchObject([
    { session: { id: session.sessionId } },
    { commit: { sha }, sessionId: session.sessionId },
  ])
})

test('a session that only a mirror of format 3 holds stays in the timeline', async () => {
  const { places, scan, call } = openCore()
  const released = readFileSync(
    path.join(import.meta.dirname, '../fixtures/mirrors/format-3.db.gz'),
  )
  mkdirSync(path.dirname(places.mirrorPath), { recursive: true })
  writeFileSync(places.mirrorPath, gunzipSync(released))

  for (const refresh of [scan, () => call('mirror.scan', { rebuild: true })]) {
    await refresh()
    const { entries } = await call('timeline.page', {})
    expect(entries.filter(({ session }) => session?.id === 'uncopied')).toMatchObject([
      { day: { isFirst: true, isLast: true, promptCount: 1 } },
    ])
  }
})

test('the days that a fork has copied are shown once', async () => {
  const { session, scan, call } = openCore()
  const original = session({ startAt: '2026-03-07T10:00:00Z' })
    .prompt(ASK_ROUND)
    .reply('Done.')
    .flush()
  const fork = session({ startAt: '2026-03-09T10:00:00Z' })
  copyFileSync(original.path, fork.path)
  fork.lastUuid = original.lastUuid
  fork.prompt(ASK_TAX).reply('Added.').flush()
  await scan()
  expect((await call('timeline.page', {})).entries).toMatchObject([
    { session: { id: fork.sessionId }, day: { promptCount: 1 } },
    { session: { id: original.sessionId } },
  ])
})

describe('why', () => {
  test('follows a squash to the session of each line, though a formatter ran', async () => {
    const { session, repo, scan, why, call, home } = await shop()
    const rounding = session({ startAt: '2026-03-02T10:00:00Z' })
    rounding.prompt(ASK_ROUND).reply('Shall I?').prompt('yes').write('src/price.ts', ROUND).flush()
    const taxing = session({ startAt: '2026-03-03T10:00:00Z' })
    taxing.prompt(ASK_TAX).bash(`cat >> src/price.ts <<'EOF'\n${TAX}EOF`, '').flush()
    const reading = session({ startAt: '2026-03-04T10:00:00Z' })
    reading
      .prompt('Review it')
      .tool('Read', { file_path: repo.path('src/price.ts') }, ROUND + TAX)
      .flush()
    const formatted = (ROUND + TAX).replace(/(\d)$/gm, '$1;').replace('  ', '\t')
    const sha = await repo.commit({ 'src/price.ts': formatted }, { at: '2026-03-09T10:00:00Z' })
    repo.raw('mv', 'src/price.ts', 'src/cost.ts')
    await repo.commit()
    await scan()

    const byRounding = {
      session: { id: rounding.sessionId },
      request: { number: 2, text: 'yes' },
      follows: { number: 1, text: ASK_ROUND },
      ranCommit: false,
    }
    expect(await why('src/cost.ts', 2)).toMatchObject({ commit: { sha }, origins: [byRounding] })
    expect((await why('src/cost.ts', 5)).origins).toMatchObject([{ request: { text: ASK_TAX } }])
    const whole = await call('history.why', { target: { folder: repo.folder, sha } })
    expect(whole.origins.map(({ session }) => session.id).sort()).toEqual(
      [rounding.sessionId, taxing.sessionId].sort(),
    )
    const { stdout } = await runBaton(home, ['why', `${repo.path('src/cost.ts')}:2:7`])
    expect(stdout).toContain(`Request 1: ${ASK_ROUND}`)

    repo.write({ 'src/price.ts': ROUND.replace('\n', '\n  if (cents < 0) return 0\n') })
    expect((await why('src/price.ts', 2)).origins).toEqual([])
    expect((await why('src/price.ts', 3)).origins).toMatchObject([byRounding])
  })

  test('knows no session for a line typed by hand, copied later, refused or alike by chance', async () => {
    const { session, repo, scan, why, home } = await shop()
    const before = session({ startAt: '2026-03-02T10:00:00Z' }).prompt(ASK_TAX)
    before.tool('Write', { file_path: repo.path('tax.ts'), content: TAX }).refuse()
    before.write('tax.ts', 'export const taxRate = 0.19\n').write('docs/tax.ts', TAX).flush()
    await repo.commit({ 'tax.ts': TAX, 'docs/tax.ts': TAX }, { at: '2026-03-02T11:00:00Z' })
    session({ startAt: '2026-03-02T12:00:00Z' }).prompt(ASK_TAX).write('tax.ts', TAX).flush()
    await scan()

    expect((await why('tax.ts', 1)).origins).toEqual([])
    expect((await why('tax.ts')).origins).toEqual([])
    const { stdout } = await runBaton(home, ['why', repo.path('tax.ts')])
    expect(stdout).toContain('No session is known')
    await expect(why('tax.ts', 3)).rejects.toThrow('has 2 lines')
    await expect(why('tax.ts', 0)).rejects.toThrow('there is no line 0')
    repo.write({ '.npmrc': 'abc\n' })
    expect((await why('.npmrc', 1)).lineText).toBeNull()
    await expect(why('nothing.ts')).rejects.toThrow('There is no file')
  })

  test('tells the session that wrote a change from the one that only committed it', async () => {
    const { session, repo, scan, why, commitIn } = await shop()
    const writer = session({ startAt: '2026-03-02T10:00:00Z' })
    writer.prompt(ASK_TAX).write('tax.ts', TAX).flush()
    const committer = session({ startAt: '2026-03-02T11:00:00Z' }).prompt('Commit it all')
    await commitIn(committer, { 'tax.ts': TAX, 'round.ts': ROUND }, 'Prices')
    committer.flush()
    await repo.amend({}, { at: '2026-03-05T11:00:00Z' })
    await scan()

    const onlyCommitted = { session: { id: committer.sessionId }, matchedLines: 0, ranCommit: true }
    expect((await why('tax.ts')).origins).toMatchObject([
      { session: { id: writer.sessionId }, matchedLines: 2 },
      onlyCommitted,
    ])
    expect((await why('round.ts', 1)).origins).toMatchObject([
      {
        ...onlyCommitted,
        evidence: expect.arrayContaining([expect.stringContaining('someone else')]),
      },
    ])
  })

  test('takes a script for the committer only if it ran then and names the commit', async () => {
    const { session, repo, scan, why } = await shop()
    const releasing = session({ startAt: '2026-03-02T10:00:00Z' }).prompt('Release it')
    for (const [file, output] of [
      ['VERSION', 'Committed: Release the shop'],
      ['NOTES', 'Slept'],
    ]) {
      releasing.bash('npm run release')
      await repo.commit({ [file]: TAX }, { message: 'Release the shop', at: releasing.nowMs })
      releasing.wait(5000).result(output).wait(60_000)
    }
    releasing.flush()
    await scan()

    expect((await why('VERSION')).origins).toMatchObject([{ ranCommit: true }])
    expect((await why('NOTES')).origins).toEqual([])
  })

  test('leads from a commit to the request of a Codex session, whose outline has it', async () => {
    const { rollout, repo, scan, why, call } = await shop()
    const codex = rollout({ startAtMs: Date.parse('2026-03-02T10:00:00Z') }).prompt(ASK_TAX)
    codex.patch(`*** Add File: tax.ts\n${TAX.trimEnd().replace(/^/gm, '+')}`)
    const sha = await repo.commit({ 'tax.ts': TAX }, { message: 'Tax', at: codex.nowMs + 1000 })
    codex.command('git commit -qam Tax', '').answer('Done.').flush()
    await scan()

    const { origins } = await why('tax.ts', 1)
    expect(origins).toMatchObject([
      { request: { text: ASK_TAX }, matchedLines: 1, ranCommit: true },
    ])
    expect(await call('history.outline', { id: origins[0].session.id })).toMatchObject([
      { files: ['tax.ts'], commits: [{ sha }] },
    ])
  })

  test('finds work that is not committed, also outside git', async () => {
    const { session, repo, scan, why, home } = await shop()
    const edited = session()
      .prompt(ASK_TAX)
      .edit('README.md', 'tea', 'tea and coffee', { originalFile: 'A shop that sells tea\n' })
      .flush()
    repo.write({ 'README.md': 'A shop that sells tea and coffee\n' })
    const plain = path.join(home, 'notes')
    const noting = session({ cwd: plain }).prompt(ASK_ROUND).write('src/round.ts', ROUND).flush()
    writeFiles(plain, { 'src/round.ts': ROUND })
    await scan()

    expect(await why('README.md', 1)).toMatchObject({
      commit: null,
      origins: [{ session: { id: edited.sessionId } }],
    })
    expect(await batonJson(home, ['why', path.join(plain, 'src/round.ts:3')])).toMatchObject({
      path: 'src/round.ts',
      origins: [
        { session: { id: noting.sessionId }, evidence: ['It wrote the lines next to this one.'] },
      ],
    })
  })
})
