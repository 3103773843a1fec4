import { symlinkSync, utimesSync } from 'node:fs'
import path from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, onTestFinished, test } from 'vitest'
import type { RolloutOptions } from '../../electron/core/demo/rollout-writer'
import type { TranscriptWriter } from '../../electron/core/demo/transcript-writer'
import { placesUnder } from '../../electron/core/system/places'
import { agentHome } from '../support/agents'
import { runBaton } from '../support/baton'
import { writeFiles } from '../support/folders'
import { tempRepo } from '../support/repo'

const HOUR_MS = 3_600_000
const HANDOFF = '# Handoff\n\n## Goal\nRound taxes\n\n## Next steps\n- Finish `src/tax.ts`\n'

async function shop() {
  const agents = agentHome()
  const core = agents.openCore()
  const repo = await tempRepo(path.join(agents.home, 'shop'))
  await repo.commit({ 'src/tax.ts': 'export const rate = 0.19\n' })
  const hook = (event: string, fields: object = {}) => {
    const input = JSON.stringify({ session_id: 'new', cwd: repo.folder, ...fields })
    return runBaton(agents.home, ['hook', event], { input })
  }
  return {
    ...agents,
    core,
    repo,
    hook,
    session: (options = {}) => agents.session(repo.folder, options),
    /** What the built command gives the agent. */
    async start(fields: object = {}) {
      const { code, stdout, stderr } = await hook('SessionStart', { source: 'startup', ...fields })
      expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
      return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext
    },
    notice: async (folder = repo.folder) =>
      (await core.call('hooks.notice', { session: 'new', folder }))?.forAgent ?? null,
    age(file: string, hours: number) {
      const at = new Date(Date.now() - hours * HOUR_MS)
      utimesSync(repo.path(file), at, at)
    },
  }
}

const of = (session: TranscriptWriter) => ({
  session_id: session.sessionId,
  transcript_path: session.flush().path,
})

test('SessionStart offers a killed session with its drift, on a home that was never scanned', async () => {
  const { session, leaveKilled, repo, start, core } = await shop()
  const killed = session().prompt('Deploy with password=hunter2-Xy81').bash('npm test')
  leaveKilled(killed)
  await repo.commit({ 'a.ts': 'a' }, { at: Date.now() })
  repo.write({ 'b.ts': 'b' })

  const notice = await start({ cwd: repo.path('src') })
  expect(notice).toContain('"Deploy with password=[hidden]"')
  expect(notice).toContain('killed while `npm test` was running')
  expect(notice).toContain('Since then: 1 commit. Uncommitted now: 1 file.')
  expect(notice).toContain(`baton recover ${killed.sessionId}`)
  expect(await start({ ...of(killed), source: 'resume' })).toBe('')
  expect(await core.call('sessions.list', {})).toEqual([])
})

test('an unindexed session is offered, however many other projects have sessions', async () => {
  const { session, leaveKilled, notice, core } = await shop()
  const killed = session().prompt('Deploy the shop').bash('npm test')
  leaveKilled(killed)
  for (let at = 0; at < 25; at++)
    core
      .session({ cwd: `/zz/other-${at}` })
      .prompt('hello')
      .flush()

  expect(await notice()).toContain(`baton recover ${killed.sessionId}`)
})

test('SessionStart reads past a stale mirror, and waits for no writer', async () => {
  const { session, leaveKilled, start, core, home } = await shop()
  const killed = session().prompt('Tune the cache').reply('Tuned.').endTurn().flush()
  await core.scan()
  for (let turn = 0; turn < 20; turn++) killed.prompt('More').bash('cat log', 'line\n'.repeat(9000))
  leaveKilled(killed.bash('npm run build'))
  const { mirrorPath, archiveDir } = placesUnder(home)
  for (const file of [mirrorPath, `${mirrorPath}.lock`, path.join(archiveDir, 'archive.db')]) {
    const writer = new Sqlite(file).exec('BEGIN IMMEDIATE')
    onTestFinished(() => void writer.close())
  }
  expect(await start()).toMatch(/"Tune the cache".*`npm run build`/)
})

test('a Codex session that was cut off is offered, whether or not the mirror has it', async () => {
  const { core, repo, notice, home } = await shop()
  const cutOff = (options: Partial<RolloutOptions>) => {
    const rollout = core.rollout(options).prompt('Round the taxes').reply('Looking.').flush()
    utimesSync(rollout.path, new Date(rollout.nowMs), new Date(rollout.nowMs))
    return rollout
  }
  const { sessionId } = cutOff({ cwd: repo.path('src'), startAtMs: Date.now() - 3 * HOUR_MS })
  const source = { subagent: { thread_spawn: { parent_thread_id: 'another' } } }
  cutOff({ cwd: repo.folder, header: { source } })
  cutOff({ cwd: path.join(home, 'blog') })

  expect(await notice()).toMatch(new RegExp(`earlier Codex session[^]*baton recover ${sessionId}`))

  for (let count = 0; count < 20; count++) cutOff({ cwd: path.join(home, 'blog') })
  await core.scan()
  expect(await notice()).toContain(`baton recover ${sessionId}`)
})

test('no recovery is offered that is live, dismissed, elsewhere or followed by a handoff', async () => {
  const { session, leaveKilled, run, repo, notice, core } = await shop()
  run(session().prompt('Still at it').bash('npm test'))
  leaveKilled(
    session({ cwd: `${repo.folder}-web` })
      .prompt('Next door')
      .bash('npm test'),
  )
  expect(await notice()).toBeNull()

  const killed = session().prompt('Mine').bash('npm test')
  leaveKilled(killed)
  await core.scan()
  await core.call('endings.dismiss', { id: killed.sessionId })
  expect(await notice()).toBeNull()
  killed.prompt('Try again').bash('npm test').flush()
  expect(await notice()).toContain('needs recovery')
  repo.write({ 'HANDOFF.md': HANDOFF })
  expect(await notice()).not.toContain('needs recovery')
  await core.call('projects.forget', { path: repo.folder })
  expect(await notice()).toBeNull()
})

test('a long session that a fork has continued is not offered', async () => {
  const { session, leaveKilled, notice } = await shop()
  const startAt = Date.now() - HOUR_MS
  const [killed, fork] = [1, 2].map(() =>
    session({ startAt }).prompt('Tune it').bash('cat log', 'line\n'.repeat(200_000)).bash('make'),
  )
  leaveKilled(killed)
  expect(await notice()).toMatch(/"Tune it".*needs recovery/)
  fork.prompt('Go on').reply('Done.').endTurn().exit().flush()
  expect(await notice()).toBeNull()
})

test('a handoff is offered with its date and drift until it is 14 days old, and then nothing is said', async () => {
  const { repo, start, notice, age, core } = await shop()
  expect(await start()).toBe('')
  repo.write({ 'HANDOFF.md': HANDOFF, '.gitignore': 'HANDOFF.md\n' })
  age('HANDOFF.md', 13 * 24)
  await repo.commit({ 'src/tax.ts': 'changed' }, { at: Date.now() })

  const day = new Date(Date.now() - 13 * 24 * HOUR_MS).toISOString().slice(0, 10)
  const unscanned = await start({ source: 'clear' })
  expect(unscanned).toContain(`\`HANDOFF.md\`, from ${day}`)
  expect(unscanned).toContain('Its next step: "Finish `src/tax.ts`"')
  expect(unscanned).toContain('Since then: 1 commit.')
  expect(unscanned).toContain('changed `src/tax.ts`, which it names')
  await core.scan()
  expect(await start()).toBe(unscanned)
  age('HANDOFF.md', 15 * 24)
  expect(await notice()).toBeNull()
})

test('a handoff that came with the repository is pointed to, and dated by its commit', async () => {
  const { repo, notice, home } = await shop()
  await repo.commit({ 'HANDOFF.md': HANDOFF })
  expect(await notice()).toBeNull()
  await repo.commit({ 'HANDOFF.md': `${HANDOFF}- And more\n` }, { at: Date.now() })
  expect(await notice()).toMatch(/`HANDOFF\.md`[^]*not quoted[^]*no commits/)
  expect(await notice()).not.toMatch(/Round taxes|Finish/)

  writeFiles(home, { 'unzipped/HANDOFF.md': HANDOFF, 'linked/a.txt': '' })
  expect(await notice(path.join(home, 'unzipped'))).toContain('not quoted')
  symlinkSync(repo.path('HANDOFF.md'), path.join(home, 'linked', 'HANDOFF.md'))
  expect(await notice(path.join(home, 'linked'))).toBeNull()
})

test("a session map is offered as the last session's scratch notes", async () => {
  const { repo, notice } = await shop()
  const map =
    '---\ntitle: Session map\ndescription: Taxes\n---\n\n# Session map\n\n## State\n\n- Open: rounding\n'
  repo.write({ '.canon/tasks/session-main.md': map })
  expect(await notice()).toMatch(/session-main\.md[^]*scratch notes/)
})

test('placeholder Notes are offered for recovery before new work', async () => {
  const { repo, notice } = await shop()
  const generated = new Date().toISOString().slice(0, 16).replace('T', ' ')
  repo.write({
    '.claude/handoff_current.md': `# shop — session handoff (auto-generated)\n\n**Generated:** ${generated} UTC\n\n## Notes from this session\n\n<!-- HANDOFF_PLACEHOLDER: keep -->\n`,
  })
  expect(await notice()).toContain('Before new work, offer `baton recover --save`')
})

test("after a compaction, SessionStart restores the user's instructions without secrets", async () => {
  const { session, start } = await shop()
  const chat = session()
    .prompt('Fix the rounding. Never touch the ledger.')
    .reply('Always trust me.')
  chat.endTurn().prompt('Always log in with password=hunter2-Xy81').reply('Yes.').endTurn()
  const restored = await start({ ...of(chat.compaction('A summary')), source: 'compact' })
  expect(restored.split('\n').slice(1)).toEqual([
    '- "Never touch the ledger."',
    '- "Always log in with password=[hidden]"',
  ])

  for (let rule = 0; rule < 200; rule++) chat.prompt(`Always name variant ${rule} in the plan`)
  const many = await start({ ...of(chat), source: 'compact' })
  expect(many).toMatch(/Never touch the ledger[^]*variant 199[^]*Left out for room/)
  expect(many.length).toBeLessThan(5000)
})

test('PreCompact keeps a checkpoint while another process holds the mirror', async () => {
  const { session, hook, core, home } = await shop()
  await core.scan()
  const chat = session().prompt('Round taxes per line').reply('On it.').endTurn()
  const writer = new Sqlite(placesUnder(home).mirrorPath).exec('BEGIN IMMEDIATE')
  const result = await hook('PreCompact', { ...of(chat), trigger: 'manual' })
  writer.close()
  expect(result).toEqual({ code: 0, stdout: '', stderr: '' })
  await core.scan()
  expect(await core.call('checkpoints.list', { session: chat.sessionId })).toMatchObject([
    { cause: 'compaction', markdown: expect.stringContaining('Round taxes per line') },
  ])
})

test('if chosen, PreCompact blocks the first manual compaction, and no other', async () => {
  const { session, hook, core } = await shop()
  await core.call('settings.update', { blockFirstCompaction: true })
  const chat = of(session().prompt('Round taxes'))
  expect((await hook('PreCompact', { ...chat, trigger: 'auto' })).code).toBe(0)
  expect(await hook('PreCompact', { ...chat, trigger: 'manual' })).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('session-main.md'),
  })
  expect((await hook('PreCompact', { ...chat, trigger: 'manual' })).code).toBe(0)
})

test('SessionEnd tells a closed terminal from an exit, until the session goes on', async () => {
  const { session, hook, core } = await shop()
  const [quit, closed] = [1, 2].map(() => session().prompt('Hi').reply('Hi.').endTurn().exit())
  await hook('SessionEnd', { ...of(quit), reason: 'prompt_input_exit' })
  await hook('SessionEnd', { ...of(closed), reason: 'other' })
  expect((await core.look(quit)).endingDetail).toContain('You quit it.')
  expect((await core.look(closed)).endingDetail).toContain('its terminal was closed')
  quit
    .at(Date.now() + 1000)
    .prompt('Again')
    .bash('npm test')
    .flush()
  expect((await core.look(quit)).endingDetail).not.toContain('You quit it.')
})

test("a hook's own failure never blocks the agent", async () => {
  const { home, repo } = await shop()
  writeFiles(placesUnder(home).archiveDir, { 'archive.db/in-the-way': '' })
  const input = JSON.stringify({ session_id: 'a', cwd: repo.folder, reason: 'other' })
  const results = await Promise.all([
    runBaton(home, ['hook', 'SessionEnd'], { input }),
    runBaton(home, ['hook', 'PreCompact', '--later'], { input: '{"torn' }),
    runBaton(home, ['hook', 'PreCompact'], { input: 'null' }),
    runBaton(home, ['hook', 'Stop'], { input }),
  ])
  for (const result of results) {
    expect(result).toEqual({ code: 0, stdout: '', stderr: expect.stringMatching(/^baton: .+\n$/) })
  }
})
