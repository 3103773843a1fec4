import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { once } from 'node:events'
import { describe, expect, onTestFinished, test } from 'vitest'
import { tempRepo } from '../support/repo'
import { type Desk, interruptedSession, SOME_WORK, textsOf, writingDesk } from '../support/writing'

const H = '.claude/handoffs'
const DAY_MS = 86_400_000

const open = (clock?: () => number) => writingDesk('digest', clock)
const entriesOf = (desk: Desk) =>
  desk
    .read(`${H}/index.md`)
    .split('\n')
    .filter((line) => /^- \d/.test(line))
const configure = (desk: Desk, config: object) =>
  desk.put({ [`${H}/config.json`]: JSON.stringify(config) })
const pinsOf = (desk: Desk) => JSON.parse(desk.read(`${H}/.active.json`))
const pin = (desk: Desk, folder: string, slug: string, ageMs = 0) =>
  desk.put({
    [`${H}/.active.json`]: JSON.stringify({
      [folder]: { slug, updated: new Date(Date.now() - ageMs) },
    }),
  })
const outsideGit = (desk: Desk, slug?: string, goal = SOME_WORK.goal) =>
  desk.write({ folder: desk.plain, options: { slug }, draft: { ...SOME_WORK, goal } })

describe('settings', () => {
  test('D1: the defaults are written on the first write, and the file is read for each operation', async () => {
    const desk = await open()
    await desk.call('digest.list', {})
    expect(desk.has(H)).toBe(false)
    await desk.write()
    expect(JSON.parse(desk.read(`${H}/config.json`))).toEqual({
      retention: 'archive',
      max_versions: 10,
      history_path: 'sessions/.history/',
      auto_obsidian_log: true,
      update_check: { enabled: true, repo: 'SpoiledMilkLabs/skills', throttle_days: 7 },
    })
    configure(desk, { retention: 'version-history' })
    await desk.write()
    expect(desk.list('code/shop/.handoff-history')).toEqual(['v1.md'])
  })

  test('D2: malformed settings are reported and left alone', async () => {
    const desk = await open()
    desk.put({ [`${H}/config.json`]: '{"retention": ' })
    expect(await desk.write()).toMatchObject({
      written: true,
      warnings: [expect.stringContaining('config.json is malformed')],
    })
    expect((await desk.call('digest.list', {})).warnings).toHaveLength(1)
    expect(desk.read(`${H}/config.json`)).toBe('{"retention": ')
  })

  test('D3: an unknown retention is reported and counts as archive, as does a path that leads out', async () => {
    const desk = await open()
    configure(desk, { retention: 'forever', history_path: '../../elsewhere' })
    await desk.write()
    const { warnings } = await desk.write()
    expect(warnings.join()).toMatch(
      /unknown retention, "forever", so archive applies.*unknown history_path/,
    )
    expect(desk.has('code/shop/.handoff-history')).toBe(false)
  })
})

describe('create', () => {
  test('D4, D30: a project has one file and one index line, and the dialect keeps no copy', async () => {
    const desk = await open()
    await desk.write()
    const { text, asked } = await desk.write({
      folder: desk.repo.path('src'),
      draft: { goal: 'Print invoices', nextSteps: ['Open `a.ts`'] },
    })
    expect(asked).toEqual([])
    expect(text).not.toContain(SOME_WORK.goal)
    expect(entriesOf(desk)).toEqual([
      expect.stringMatching(/code\/shop · main · Next: Open `a.ts`$/),
    ])
    expect(desk.list(H)).toEqual(['config.json', 'index.md'])
    expect(desk.repo.raw('status', '--short')).toBe('?? HANDOFF.md')
  })

  test('D5: a session that ends with work in flight gets an offer that names the path', async () => {
    const desk = await open()
    const session = interruptedSession(desk).sessionId
    await desk.scan()
    expect(await desk.call('writing.offer', { session })).toMatchObject({
      question: 'Write a handoff to ~/code/shop/HANDOFF.md?',
    })
    await desk.write()
    expect(await desk.call('writing.offer', { session })).toBeNull()
  })

  test('D6: a trivial session gets no offer, and an empty draft is declined', async () => {
    const desk = await open()
    const session = desk
      .session()
      .prompt('What is the tax rate?')
      .reply('19 percent.')
      .endTurn()
      .exit()
      .flush().sessionId
    await desk.scan()
    expect(await desk.call('writing.offer', { session })).toBeNull()
    expect(await desk.write({ session: null, draft: {} })).toMatchObject({
      written: false,
      reason: expect.stringContaining('nothing to hand off'),
      text: '',
    })
  })

  test('D7: the header comes from git, and states a dirty tree', async () => {
    const desk = await open()
    const sha = desk.repo.raw('rev-parse', '--short', 'HEAD')
    expect((await desk.preview()).text).toContain(
      `**Project:** ${desk.repo.folder}\n**Branch:** main\n**HEAD:** ${sha} Add taxes\n**Working tree:** clean\n`,
    )
    desk.repo.write({ 'src/tax.ts': '', 'größe 1.txt': '' })
    desk.repo.raw('checkout', '--detach', '--quiet')
    const { path, text } = await desk.write()
    expect(text).toContain('**Working tree:** 1 modified, 1 untracked\n- M src/tax.ts\n')
    expect(await desk.contentOf(path)).toMatchObject({
      branch: null,
      commit: sha,
      uncommitted: ['src/tax.ts', 'größe 1.txt'],
    })
    await tempRepo(desk.plain)
    expect((await desk.write({ folder: desk.plain })).text).toContain(
      '**Branch:** main\n**HEAD:** n/a (no commits yet)',
    )
  })

  test('D8: outside git a slug is proposed, and then a pin under a week old is used silently', async () => {
    const desk = await open()
    const first = await outsideGit(desk, undefined, 'Sort the 2026-03-01 receipts')
    expect(first).toMatchObject({
      asked: ['slug'],
      path: desk.at(`${H}/sessions/sort-receipts-papers.md`),
    })
    expect(first.text).toContain('**Branch:** n/a (not a repo)')
    expect(first.handoff?.project).toBe(desk.plain)
    expect(await outsideGit(desk)).toMatchObject({ asked: [], path: first.path })

    pin(desk, desk.plain, 'sort-receipts-papers', 8 * DAY_MS)
    expect(await desk.preview({ folder: desk.plain })).toMatchObject({
      agreements: [{ id: 'slug' }],
      slugs: { chosen: 'round-taxes-per-line', others: ['sort-receipts-papers'] },
    })
  })

  test('D8: a given slug is kebab-case and holds no date', async () => {
    const desk = await open()
    await expect(outsideGit(desk, '../index')).rejects.toThrow('not kebab-case')
    await expect(outsideGit(desk, 'taxes-2026-03-01')).rejects.toThrow('holds a date')
    expect((await outsideGit(desk, 'taxes')).warnings).toEqual([
      expect.stringContaining('3 to 5 words'),
    ])
  })

  test.each(['~', '/'])('D9: in %s a pin is reused only after asking', async (folder) => {
    const desk = await open()
    pin(desk, folder === '~' ? desk.home : folder, 'tidy-my-dotfiles')
    expect(await desk.preview({ folder })).toMatchObject({
      agreements: [{ id: 'slug' }],
      slugs: { chosen: 'tidy-my-dotfiles' },
    })
  })

  test('D10: a new slug overwrites a file only after asking', async () => {
    const desk = await open()
    const options = { slug: 'sort-the-receipts' }
    const { text } = await desk.write({ folder: desk.home, options })
    expect(await desk.write({ folder: desk.plain, options }, [])).toMatchObject({
      written: false,
      unanswered: [{ id: 'replace' }],
      text,
    })
  })

  test('D11: the layout is prefilled from the transcript, and its totals are counted', async () => {
    const desk = await open()
    interruptedSession(desk)
    const { path, text } = await desk.write({ draft: {} })
    expect(text).toMatch(/^# Handoff — \d{4}-\d\d-\d\d \d\d:\d\d\n/)
    expect(
      text.match(/^##+ [^(\n]+/gm)?.map((heading) => heading.trim().replace(/^#+ /, '')),
    ).toEqual([
      ...[
        'Digest',
        'Goal',
        'Status',
        'Next step',
        'Cautions',
        'Appendix',
        'DONE',
        'PARTIAL',
        'NOT DONE',
      ],
      ...[
        'Files to know',
        'Key decisions',
        'Failed approaches',
        'Open questions / blockers',
        'References',
      ],
    ])
    expect(text).toContain('- DONE: 2\n- PARTIAL: 2\n- NOT DONE: 1\n')
    const content = await desk.contentOf(path)
    expect(content.goal).toContain('Raise the tax rate')
    expect(textsOf(content.nextSteps)).toEqual([
      'Finish "Update the invoices". Check with `npm test`.',
    ])
    expect(textsOf(content.files)).toEqual(['`src/tax.ts`'])
    expect(textsOf(content.cautions).join()).toMatch(
      /Never touch the vendor folder.*npm run migrate/,
    )
  })

  test('a short goal is not repeated as a caution, though a short rule is one', async () => {
    const desk = await open()
    const [goal, rule] = ['Fix the invoice totals', 'Cents everywhere']
    desk.session().prompt(goal).reply('Fixed.').prompt(rule).reply('Noted.').flush()
    const { draft } = await desk.request({ draft: {} })
    expect(draft).toMatchObject({ goal, cautions: [`The user said: "${rule}" (uncertain)`] })
  })

  test.each([
    ['Keep going and/or polish', 1],
    ['Fix the rounding in src/tax.ts', 0],
    ['Run npm test', 0],
  ])('D12: the next step "%s" gets %i warnings', async (step, count) => {
    const { warnings } = await (await open()).preview({ draft: { nextSteps: [step] } })
    expect(warnings).toEqual(Array(count).fill('The next step names no file or command.'))
  })

  test('D13: failed approaches are carried over, each once, until the user drops one', async () => {
    const desk = await open()
    const write = async (failedApproaches: string[], dropped: string[] = []) => {
      const { path } = await desk.write({
        draft: { ...SOME_WORK, failedApproaches },
        options: { dropped },
      })
      return textsOf((await desk.contentOf(path)).failedApproaches)
    }
    desk.repo.write({ 'HANDOFF.md': "# Handoff\n\n## What didn't work\n\n- Floats lost cents\n" })
    expect(await write(['Rounding once was off'])).toEqual([
      'Floats lost cents',
      'Rounding once was off',
    ])
    expect(await write(['Rounding once was off'])).toHaveLength(2)
    expect(await write([], ['Floats lost cents'])).toEqual(['Rounding once was off'])
  })

  test('D14: links are listed, a pasted spec in a request is left out, and one in the draft is flagged', async () => {
    const desk = await open()
    const spec = 'The invoice shall list each rate on a line of its own. '.repeat(60)
    desk.session().prompt(`Implement this spec for invoices.\n\n${spec}`).flush()
    const { text } = await desk.preview({ draft: { references: ['https://example.com/pull/7'] } })
    expect(text).toContain('### References\n- https://example.com/pull/7')
    expect(text).not.toContain(spec.slice(0, 1000))
    expect((await desk.preview({ draft: { references: [spec] } })).warnings).toContainEqual(
      expect.stringContaining('looks pasted'),
    )
  })

  test('D16: the index gets its header, and the new line goes on top and replaces only its own', async () => {
    const desk = await open()
    await desk.write()
    expect(desk.read(`${H}/index.md`)).toMatch(/^# Handoff Index\n\n.+\nFormat: `.+`\n\n- \d/)

    const line = (target: string) =>
      `- 2026-01-02 10:00 · ${target} · main · Next: See · ${desk.repo.folder} · too`
    const [similar, own] = [line(`${desk.repo.folder}-two`), line(desk.repo.folder)]
    desk.put({
      [`${H}/index.md`]: ['# Mine', '', similar, own, line('~/code/shop'), 'A remark', ''].join(
        '\r\n',
      ),
    })
    await desk.write()
    expect(desk.read(`${H}/index.md`).split('\r\n')).toEqual([
      '# Mine',
      '',
      expect.stringContaining('Next: Run `npm test`'),
      similar,
      'A remark',
      '',
    ])
  })

  test('D17: only outside git is the slug pinned, and a malformed pin file counts as empty', async () => {
    const desk = await open()
    await desk.write()
    expect(desk.has(`${H}/.active.json`)).toBe(false)
    desk.put({ [`${H}/.active.json`]: '[oops', [`${H}/.active.json.tmp`]: 'left by a crash' })
    await outsideGit(desk, 'sort-the-receipts')
    await desk.write({ folder: desk.home, options: { slug: 'tidy-my-dotfiles' } })
    expect(pinsOf(desk)).toEqual({
      [desk.plain]: { slug: 'sort-the-receipts', updated: expect.stringMatching(/^\d{4}-.+Z$/) },
      [desk.home]: expect.objectContaining({ slug: 'tidy-my-dotfiles' }),
    })
    expect(desk.has(`${H}/.active.json.tmp`)).toBe(false)
  })

  test('D18: the report names the path and how to resume, and advises /clear from five tool calls on', async () => {
    const desk = await open()
    const session = interruptedSession(desk)
    const short = (await desk.write()).report
    expect(short).toEqual([
      'Handoff saved to ~/code/shop/HANDOFF.md and indexed.',
      expect.stringContaining('/handoff resume'),
    ])
    session.bash('ls', '').flush()
    expect((await desk.write()).report).toEqual([...short, expect.stringContaining('/clear')])
  })
})

describe('resume and list', () => {
  const resume = (desk: Desk, path: string, folder = desk.repo.folder, session?: string) =>
    desk.call('digest.resume', { path, folder, session })
  const validate = (desk: Desk) =>
    desk.call('validation.get', { target: { folder: desk.repo.folder } })

  test("D19: the project's handoff is offered with its date while it is under 14 days old", async () => {
    let aheadMs = 0
    const desk = await open(() => Date.now() + aheadMs)
    const { path, handoff } = await desk.write()
    const own = async () =>
      (await desk.call('digest.resumable', { folder: desk.repo.path('src') })).own
    aheadMs = 13 * DAY_MS
    expect(await own()).toEqual({ path, writtenAt: handoff?.writtenAt, isFresh: true })
    aheadMs = 15 * DAY_MS
    expect(await own()).toMatchObject({ isFresh: false })
  })

  test("D20, D29: the index is listed newest first, and its top five stand in for a project's own file", async () => {
    const desk = await open()
    const lines = [3, 1, 7, 5, 2, 6, 4].map(
      (day) => `- 2026-01-0${day} 10:00 · ~/code/p${day} · main · Next: Step ${day}`,
    )
    desk.put({ [`${H}/index.md`]: lines.join('\n') })
    const { entries } = await desk.call('digest.list', {})
    expect(entries.map(({ nextStep }) => nextStep?.at(-1)).join('')).toBe('7654321')
    expect(entries[0]).toMatchObject({
      target: '~/code/p7',
      path: desk.at('code/p7/HANDOFF.md'),
      at: expect.stringContaining('2026-01-0'),
    })

    const resumable = () => desk.call('digest.resumable', { folder: desk.repo.folder })
    expect(await resumable()).toEqual({ own: null, others: entries.slice(0, 5) })
    await desk.write()
    expect((await resumable()).others).toEqual([])
  })

  test('D21, D8: resuming pins, and the session then overwrites that file unasked, whatever the pin says', async () => {
    const desk = await open()
    const { path } = await desk.write({ folder: desk.home, options: { slug: 'sort-the-receipts' } })
    const session = desk
      .session({ cwd: desk.plain })
      .prompt('Go on with the receipts')
      .flush().sessionId
    await resume(desk, path, desk.plain, session)
    expect(pinsOf(desk)[desk.plain].slug).toBe('sort-the-receipts')

    pin(desk, desk.plain, 'some-other-work')
    expect(await outsideGit(desk)).toMatchObject({ path, asked: [], written: true })
    expect(entriesOf(desk)).toHaveLength(1)
  })

  test("D22: the resume prompt holds the Digest and the file's path, in 500 tokens", async () => {
    const desk = await open()
    const many = (what: string) =>
      Array.from({ length: 80 }, (_, at) => `${what} number ${at} of this long list`)
    const { path } = await desk.write({
      draft: { ...SOME_WORK, done: many('Finished thing'), decisions: many('Choice') },
    })
    const { prompt, tokens } = await desk.call('prompts.resume', {
      target: { folder: desk.repo.folder },
    })
    for (const part of [path, SOME_WORK.goal, 'Run `npm test`']) expect(prompt).toContain(part)
    expect(prompt).toContain('Left out')
    expect(tokens).toBeLessThanOrEqual(500)
  })

  test('D23: a file in the old layout is resumed as a whole, and replaced as a digest', async () => {
    const desk = await open()
    const old =
      '# Handoff — 2026-01-05 10:00\n\n**HEAD:** 1234abc x\n\n## Goal\nOld goal\n\n## Status\n\n### DONE\n- A thing\n\n### PARTIAL\n- Half a thing\n\n## Next step\nRun `make`\n'
    desk.repo.write({ 'HANDOFF.md': old })
    const { briefing } = await resume(desk, desk.repo.path('HANDOFF.md'))
    expect(briefing).toEqual(
      expect.arrayContaining(['Stopped at: Half a thing', 'Next: Run `make`']),
    )
    expect((await desk.write()).asked).toEqual([])
  })

  test('D24, D27: HEAD is compared, and committing the handoff itself is no drift', async () => {
    const desk = await open()
    const { path, text } = await desk.write()
    const changes = async () =>
      (await desk.call('validation.diff', { target: { file: path } })).files.map(
        (file) => file.path,
      )
    expect(await validate(desk)).toMatchObject({ status: 'current', base: { relation: 'same' } })
    await desk.repo.commit({}, 'Add the handoff')
    expect(await validate(desk)).toMatchObject({ status: 'current', base: { commitsSince: 0 } })
    expect(await changes()).toEqual([])

    await desk.repo.commit({ 'src/vat.ts': 'export {}\n' })
    expect(await validate(desk)).toMatchObject({ status: 'moved-on', base: { commitsSince: 1 } })
    expect(await changes()).toEqual(['src/vat.ts'])
    desk.repo.write({ 'HANDOFF.md': text.replace(/(?<=HEAD:\*\* )\w+/, 'abc1234') })
    expect((await validate(desk)).notes.join()).toContain('abc1234')
  })

  test('D25, D26, D28: DONE items are demoted, touched PARTIAL ones flagged, and the briefing says so', async () => {
    const desk = await open()
    await desk.repo.commit({
      'src/gone.ts': 'export const a = 1\n',
      'src/old.ts': 'export const b = 2\n',
      'src/half.ts': 'export const c = 3\n',
    })
    const done = ['Added `src/gone.ts`', 'Tidied `src/old.ts`', 'Set `rate` in `src/tax.ts`']
    const { path } = await desk.write({
      draft: { ...SOME_WORK, done, partial: ['Refunds in `src/half.ts`'] },
    })
    await desk.repo.commit({}, 'Add the handoff')
    desk.repo.raw('mv', 'src/old.ts', 'src/new.ts')
    await desk.repo.commit({
      'src/gone.ts': null,
      'src/half.ts': 'export const c = 4\n',
      'src/tax.ts': 'export const rate = 0.19\nexport const other = 1\n',
    })

    const claims = (await validate(desk)).claims.filter(({ section }) => section !== 'nextSteps')
    expect(claims.map(({ verdict, reclassifiedAs }) => [verdict, reclassifiedAs])).toEqual([
      ['broken', 'notDone'],
      ['changed', 'partial'],
      ['holds', null],
      ['changed', null],
    ])
    expect((await resume(desk, path)).briefing).toEqual([
      'Stopped at: Refunds in `src/half.ts`',
      expect.stringMatching(/^Since then: .*1 commit/),
      expect.stringMatching(/^Reclassified: .*gone\.ts.* NOT DONE; .*old\.ts.* PARTIAL\.$/),
      'Next: Run `npm test`',
      'Retention: archive, 0 kept versions.',
    ])
  })
})

describe('retention', () => {
  const LOG = 'knowledge/wiki/log.md'

  test('D31, D32: a displaced slug moves to the archive, leaves the index and is logged', async () => {
    const desk = await open()
    desk.put({ [LOG]: '# Log', [`${H}/sessions/archive/sort-the-receipts.md`]: 'An earlier copy' })
    const old = await outsideGit(desk, 'sort-the-receipts')
    const { path } = await outsideGit(desk, 'file-the-return')
    expect(desk.read(`${H}/sessions/archive/sort-the-receipts.md`)).toBe(old.text)
    expect(desk.has(old.path)).toBe(false)
    expect(entriesOf(desk)).toEqual([expect.stringContaining(path)])
    expect(desk.read(LOG).replace(/\d{4}-\d\d-\d\d/, 'DAY')).toBe(`# Log

## DAY — Handoff archived: sort-the-receipts
- **File:** \`~/.claude/handoffs/sessions/archive/sort-the-receipts.md\`
- **Type:** handoff-archive
- **Last next-step:** Run \`npm test\`
- **Reason:** superseded by file-the-return
`)
  })

  test('D31: a folder that became a repository gives up its slug, and keeps its failed approaches', async () => {
    const desk = await open()
    desk.put({ [LOG]: '' })
    await desk.write({
      folder: desk.plain,
      draft: { ...SOME_WORK, failedApproaches: ['Floats lost cents'] },
    })
    await tempRepo(desk.plain)
    expect((await outsideGit(desk)).text).toContain('- Floats lost cents')
    expect(desk.list(`${H}/sessions`)).toEqual(['archive'])
    expect(entriesOf(desk)).toEqual([expect.stringContaining(` · ${desk.plain} · `)])
    expect(desk.read(LOG)).toContain(`**Reason:** project moved into git repo at ${desk.plain}`)
  })

  test('D32: no log is made where there is none, and none is touched when the setting is off', async () => {
    const desk = await open()
    await outsideGit(desk, 'sort-the-receipts')
    await outsideGit(desk, 'file-the-return')
    expect(desk.has('knowledge')).toBe(false)
    desk.put({ [LOG]: '# Log\n' })
    configure(desk, { auto_obsidian_log: false })
    await outsideGit(desk, 'pay-the-bill')
    expect(desk.read(LOG)).toBe('# Log\n')
  })

  test('D33, D35: outside git versions count up by number, are pruned, and are mentioned on resume', async () => {
    const desk = await open()
    configure(desk, { retention: 'version-history', max_versions: 2, history_path: 'past' })
    const old = await outsideGit(desk, 'sort-the-receipts')
    const history = `${H}/past/sort-the-receipts`
    desk.put({
      [`${history}/v9.md`]: 'Nine',
      [`${history}/v10.md`]: 'Ten',
      [`${history}/mine.md`]: 'Mine',
    })
    const { path } = await outsideGit(desk, undefined, 'Another goal')
    expect(desk.list(history)).toEqual(['mine.md', 'v10.md', 'v11.md'])
    expect(desk.read(`${history}/v11.md`)).toBe(old.text)
    const { briefing } = await desk.call('digest.resume', { path, folder: desk.plain })
    expect(briefing.at(-1)).toBe('Retention: version-history, 2 kept versions.')
  })

  test('D34: in git versions go to .handoff-history, which is ignored once', async () => {
    const desk = await open()
    await desk.repo.commit({ '.gitignore': 'dist' })
    configure(desk, { retention: 'version-history', max_versions: 2 })
    for (const goal of ['First goal', 'Second goal', 'Third goal', 'Fourth goal'])
      await desk.write({ draft: { goal } })
    expect(desk.list('code/shop/.handoff-history')).toEqual(['v2.md', 'v3.md'])
    expect(desk.read('code/shop/.handoff-history/v3.md')).toContain('Third goal')
    expect(desk.read('code/shop/.gitignore')).toBe('dist\n.handoff-history/\n')
  })
})

describe('update check', () => {
  const SKILL = '.claude/skills/handoff'

  /** GitHub's endpoint for the latest release, on loopback. With a null tag it never answers. */
  async function withReleases(tag: string | null, status = 200) {
    const requests: string[] = []
    const server = createServer((request, response) => {
      requests.push(`${request.method} ${request.url}`)
      if (tag !== null)
        response
          .writeHead(status)
          .end(JSON.stringify(status === 200 ? { tag_name: tag } : { message: 'Not Found' }))
    }).listen(0, '127.0.0.1')
    await once(server, 'listening')
    onTestFinished(() => server.close().closeAllConnections())
    const desk = await open()
    desk.put({ [`${SKILL}/SKILL.md`]: '---\nname: handoff\nversion: 1.9.0\n---\n' })
    const skillUpdateApi = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
    await desk.call('settings.update', { skillUpdateApi, checkSkillUpdates: true })
    return { desk, requests, check: () => desk.call('digest.checkUpdate', {}) }
  }

  test('D36: nothing is asked unless allowed, enabled, installed and due, and never on a write', async () => {
    const { desk, requests, check } = await withReleases('v2.0.0')
    const lastChecked = (days: number) =>
      desk.put({
        [`${SKILL}/.update-check.json`]: JSON.stringify({
          date: new Date(Date.now() - days * DAY_MS).toISOString().slice(0, 10),
        }),
      })
    await desk.write()
    await desk.call('settings.update', { checkSkillUpdates: false })
    await check()
    await desk.call('settings.update', { checkSkillUpdates: true })
    configure(desk, { update_check: { enabled: false } })
    await check()
    configure(desk, { update_check: { repo: 'me/fork' } })
    lastChecked(5)
    await check()
    expect(requests).toEqual([])

    lastChecked(9)
    await check()
    desk.put({ [SKILL]: null })
    await check()
    expect(requests).toEqual(['GET /repos/me/fork/releases/latest'])
  })

  test.each([
    ['an error', 'v2.0.0', 404],
    ['no answer', null, 200],
  ])('D37: %s is passed over in silence', async (_, tag, status) => {
    const { desk, requests, check } = await withReleases(tag, status)
    expect(await check()).toBeNull()
    expect(requests).toEqual(['GET /repos/SpoiledMilkLabs/skills/releases/latest'])
    expect(desk.list(SKILL)).toEqual(['SKILL.md'])
  })

  test.each([
    ['v1.10.0', expect.stringMatching(/v1\.10\.0.*1\.9\.0.*git pull.*\.\/install\.sh/)],
    ['v1.9.0', null],
    ['v1.9.0-rc.1', null],
  ])('D38: the tag %s is compared by semver, and recorded', async (tag, notice) => {
    const { desk, check } = await withReleases(tag)
    expect(await check()).toEqual(notice)
    expect(JSON.parse(desk.read(`${SKILL}/.update-check.json`))).toEqual({
      date: expect.stringMatching(/^\d{4}-\d\d-\d\d$/),
      latest_tag: tag,
    })
  })
})
