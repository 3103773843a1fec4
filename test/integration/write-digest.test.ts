import { describe, expect, test } from 'vitest'
import { DAY_MS } from '../../shared/time'
import { configure, entriesOf, H, open, outsideGit, pin, pinsOf } from '../support/digest'
import { tempRepo } from '../support/repo'
import { interruptedSession, SOME_WORK, textsOf } from '../support/writing'

describe('settings', () => {
  test('the defaults are written on the first write, and the file is read for each operation', async () => {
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

  test('malformed settings are reported and left alone', async () => {
    const desk = await open()
    desk.put({ [`${H}/config.json`]: '{"retention": ' })
    expect(await desk.write()).toMatchObject({
      written: true,
      warnings: [expect.stringContaining('config.json is malformed')],
    })
    expect((await desk.call('digest.list', {})).warnings).toHaveLength(1)
    expect(desk.read(`${H}/config.json`)).toBe('{"retention": ')
  })

  test('an unknown retention is reported and counts as archive, as does a path that leads out', async () => {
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
  test('a project has one file and one index line, and the dialect keeps no copy', async () => {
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

  test('a session that ends with work in flight gets an offer that names the path', async () => {
    const desk = await open()
    const session = interruptedSession(desk).sessionId
    await desk.scan()
    expect(await desk.call('writing.offer', { session })).toMatchObject({
      question: 'Write a handoff to ~/code/shop/HANDOFF.md?',
    })
    await desk.write()
    expect(await desk.call('writing.offer', { session })).toBeNull()
  })

  test('a trivial session gets no offer, and an empty draft is declined', async () => {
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

  test('the header comes from git, and states a dirty tree', async () => {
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

  test('outside git a slug is proposed, and then a pin under a week old is used silently', async () => {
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

  test('a given slug is kebab-case and holds no date', async () => {
    const desk = await open()
    await expect(outsideGit(desk, '../index')).rejects.toThrow('not kebab-case')
    await expect(outsideGit(desk, 'taxes-2026-03-01')).rejects.toThrow('holds a date')
    expect((await outsideGit(desk, 'taxes')).warnings).toEqual([
      expect.stringContaining('3 to 5 words'),
    ])
  })

  test.each(['~', '/'])('in %s a pin is reused only after asking', async (folder) => {
    const desk = await open()
    pin(desk, folder === '~' ? desk.home : folder, 'tidy-my-dotfiles')
    expect(await desk.preview({ folder })).toMatchObject({
      agreements: [{ id: 'slug' }],
      slugs: { chosen: 'tidy-my-dotfiles' },
    })
  })

  test('a new slug overwrites a file only after asking', async () => {
    const desk = await open()
    const options = { slug: 'sort-the-receipts' }
    const { text } = await desk.write({ folder: desk.home, options })
    expect(await desk.write({ folder: desk.plain, options }, [])).toMatchObject({
      written: false,
      unanswered: [{ id: 'replace' }],
      text,
    })
  })

  test('the layout is prefilled from the transcript, and its totals are counted', async () => {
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
    expect(text).toContain('- DONE: 2\n- PARTIAL: 3\n- NOT DONE: 1\n')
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

  test('a short message that may be a rule is quoted, and not made a caution', async () => {
    const desk = await open()
    const [goal, rule] = ['Fix the invoice totals', 'Cents everywhere']
    desk.session().prompt(goal).reply('Fixed.').prompt(rule).reply('Noted.').flush()
    const { draft } = await desk.request({ draft: {} })
    expect(draft).toMatchObject({ goal: expect.stringMatching(`^${rule}.*${goal}`), cautions: [] })
  })

  test.each([
    ['Keep going and/or polish', 1],
    ['Fix the rounding in src/tax.ts', 0],
    ['Run npm test', 0],
  ])('the next step "%s" gets %i warnings', async (step, count) => {
    const { warnings } = await (await open()).preview({ draft: { nextSteps: [step] } })
    expect(warnings).toEqual(Array(count).fill('The next step names no file or command.'))
  })

  test('failed approaches are carried over, each once, until the user drops one', async () => {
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

  test('links are listed, a pasted spec in a request is left out, and one in the draft is flagged', async () => {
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

  test('the index gets its header, and the new line goes on top and replaces only its own', async () => {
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

  test('only outside git is the slug pinned, and a malformed pin file counts as empty', async () => {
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

  test('the report names the path and how to resume, and advises /clear from five tool calls on', async () => {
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

describe('retention', () => {
  const LOG = 'knowledge/wiki/log.md'

  test('a displaced slug moves to the archive, leaves the index and is logged', async () => {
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

  test('a folder that became a repository gives up its slug, and keeps its failed approaches', async () => {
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

  test('no log is made where there is none, and none is touched when the setting is off', async () => {
    const desk = await open()
    await outsideGit(desk, 'sort-the-receipts')
    await outsideGit(desk, 'file-the-return')
    expect(desk.has('knowledge')).toBe(false)
    desk.put({ [LOG]: '# Log\n' })
    configure(desk, { auto_obsidian_log: false })
    await outsideGit(desk, 'pay-the-bill')
    expect(desk.read(LOG)).toBe('# Log\n')
  })

  test('outside git versions count up by number, are pruned, and are mentioned on resume', async () => {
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

  test('in git versions go to .handoff-history, which is ignored once', async () => {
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
