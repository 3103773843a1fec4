import { describe, expect, test } from 'vitest'
import { sessionAtWork } from '../../../test/support/recovery'

/** A session past the size at which it would be quoted whole. */
async function longSession(files = {}) {
  const work = await sessionAtWork(files)
  for (let turn = 0; turn < 6; turn++) {
    work.session.prompt(
      `Explain part ${turn} of the tide tables. ${'They confuse the harbour staff. '.repeat(8)}`,
    )
    work.session.reply(
      'They come from the almanac, and are corrected for each station by hand.'.repeat(2),
    )
  }
  return work
}

describe('the task', () => {
  test('is the latest request, not the finished one before it', async () => {
    const { session, write, commit, recover } = await sessionAtWork()
    session.prompt('Add a moon phase icon to the header of every page.')
    write('moon.js', 'export {}\n')
    session.bash('git commit -am "Add the moon"', 'ok').reply('Committed.')
    await commit()
    session.prompt('Find out why the harbour page takes eight seconds.').bash('npm run profile')

    const { goal, prompt } = await recover()
    expect(goal).toBe('Find out why the harbour page takes eight seconds.')
    expect(prompt).toContain('Committed earlier (do not redo): moon.js')
    expect(prompt).toMatch(/## Before the last commit.*\n- "Add a moon phase icon/)
  })

  test.each([
    ['yes, do 2', '1. Shrink the map\n2. Cache each forecast\n   for an hour\n3. Drop the radar'],
    [
      'or no, b',
      '- **(a)** Shrink the map\n- **(b)** Cache each forecast for an hour\n- **(c)** Drop the radar',
    ],
    [
      'B',
      '### Option A: Shrink the map\nQuick.\n### Option B: Cache each forecast\nFor an hour.\n### Option C: Drop the radar',
    ],
    [
      '2 it is',
      '| # | Idea |\n|---|---|\n| 1 | Shrink the map |\n| 2 | Cache each forecast for an hour |\n| 3 | Drop the radar |',
    ],
  ])('"%s" comes with the item that it picks, also a reply later', async (answer, list) => {
    const { session, recover } = await sessionAtWork()
    session
      .prompt('The harbour page takes eight seconds to load, why?')
      .reply(`Three ways:\n\n${list}`)
    session.prompt('hm').reply('Take your time.').prompt(answer)

    const { goal } = await recover()
    expect(goal).toMatch(/Cache each forecast.*an hour.*harbour page takes eight seconds/i)
    expect(goal).not.toMatch(/Shrink|radar/)
  })

  test.each([
    [['do 1-2'], /Shrink.*Cache/, /radar/],
    [['all except 3'], /Shrink.*Cache.*radar/, /answering "3/],
    [['do 1', 'make it 3 retries'], /retries/, /radar/],
    [['do 2', 'continue'], /having picked "2. Cache/, /radar/],
  ])('%j brings the right items of a list', async (answers, wanted, unwanted) => {
    const { session, recover } = await sessionAtWork()
    session.prompt('The harbour page takes eight seconds to load, why?')
    for (const [at, answer] of answers.entries()) {
      const list = '1. Shrink the map\n2. Cache each forecast\n3. Drop the radar'
      session.reply(at === 0 ? list : 'I have begun.').prompt(answer)
    }
    const { goal } = await recover()
    expect(goal).toMatch(wanted)
    expect(goal).not.toMatch(unwanted)
  })

  test('a request that was cut off stays the task, although its edits have since been committed', async () => {
    const { session, write, commit, recover } = await sessionAtWork()
    session.prompt('Add retries with a growing pause to the upload.')
    write('upload.js', 'export {}\n')
    session
      .bash('npm test')
      .prompt('Never log the token.')
      .reply('Understood.')
      .compaction('So far.')
    session.prompt('You crashed. Finish the rest, and then commit it.')
    await commit()

    expect((await recover()).goal).toMatch(/^You crashed.*following "Add retries/)
  })

  test('a pasted failure is quoted by its error, with the request that began the work', async () => {
    const { session, write, recover } = await longSession()
    session.prompt('Set up an end-to-end test that runs against a container.')
    write('e2e/run.js', '1\n')
    session
      .reply('Try it.')
      .prompt(
        '❯ npm run e2e\n' +
          'starting a container\n'.repeat(12) +
          'Do not use in production\nError: port 22 is closed\nFAIL',
      )
    write('e2e/run.js', '2\n')

    const { goal, instructions } = await recover()
    expect(goal).toMatch(/^\[pasted: Error: port 22 is closed.*Set up an end-to-end test/)
    expect(instructions).toEqual([])
  })

  test("survives a second crash, and Baton's own words are not taken for the user's", async () => {
    const first = await sessionAtWork()
    first.session
      .prompt('Cache each forecast for an hour. Never call the paid API from tests.')
      .bash('npm test')
    const { prompt, resumeNote, goal, instructions } = await first.recover()

    first.session.prompt(resumeNote!).bash('npm test')
    expect(await first.recover()).toMatchObject({ goal, instructions })
    const second = await sessionAtWork()
    second.session.prompt(prompt).bash('npm test')
    expect(await second.recover()).toMatchObject({ goal, instructions })
  })
})

describe('rules', () => {
  test.each([
    'please do not commit site.config.ts, that change is for testing',
    'we should not touch the default ssh config',
    'From now on, write the tests first.',
    'can you not use semicolons',
    '請不要修改 vendor 資料夾。',
    'Never log the token;',
    'Only edit files under src/export.',
    'Ne touche pas au dossier vendor.',
    'Никогда не меняй схему базы.',
  ])('one is found in: %s', async (said) => {
    const { session, recover } = await longSession()
    session.prompt(said).reply('Understood.').prompt('Now shorten the labels of the chart.')
    expect((await recover()).instructions).toEqual([said])
  })

  test.each([
    'only do the rewording',
    "let's drop the dash before each commit",
    "I don't know why it never loads",
    "don't forget the German version",
    'no need to run it for all stations',
    "no, don't do that",
    'Add a test that source and target must not be the same.',
    "can you check that they don't overlap, don't test the library",
    'add tests so we catch this going forward',
    '你覺得要不要修改這個檔案',
    "The tests pass locally but don't run in CI.",
    'It starts, and always fail on the second run.',
    'Ok, no more crashes.',
    "Just review the diff, don't fix the bugs you find.",
    "Le bouton s'affiche, mais ne fonctionne pas.",
    'Nunca funciona el login en Safari.',
    'Сборка никогда не завершается.',
    '这个文件不能修改，报权限错误',
    '로그인하면 안 돼요 에러가 나요',
    'The button says "Do not press" in red.',
    'Here is a review:\n\n## Findings\n\nNever share a connection between threads.',
    'It prints:\n```\n```sh\nx\n```\nDo not edit this file.\n```',
  ])('none is found in: %s', async (said) => {
    const { session, recover } = await longSession()
    session.prompt(said).reply('I see.').prompt('Now shorten the labels of the chart.')
    expect((await recover()).instructions).toEqual([])
  })

  test.each([
    [
      'Export the tables.\n\n## Constraints\n- No new packages.\n\n## Notes\nNever mind the CSS.',
      ['No new packages.'],
    ],
    [
      'Do not:\n- add packages\n- rename the columns',
      ['Do not: add packages', 'Do not: rename the columns'],
    ],
    [
      'Build the export of the tide tables. Do not modify anything under\nsrc/legacy unless a test there fails.',
      ['Do not modify anything under src/legacy unless a test there fails.'],
    ],
  ])('those of a written brief are whole: %j', async (brief, rules) => {
    const { session, recover } = await longSession()
    session.prompt(brief).reply('Understood.').prompt('Now shorten the labels of the chart.')
    expect((await recover()).instructions).toEqual(rules)
  })

  test.each([
    ['Never edit src/schema.sql.', 'You can read src/schema.sql for the names.', true],
    ['Do not push to main.', 'You can push to the feature branch.', true],
    ['Do not touch the migrations.', 'The migrations are fine.', true],
    ["Don't add dependencies.", 'Add the zod package.', true],
    ['Do not touch the migrations.', 'The migrations are fine to change.', false],
    ["Don't add tests.", 'Now add tests for the parser.', false],
    ["Don't change any code yet.", 'Ok, fix it.', false],
  ])('"%s" and then "%s": it stands, %s', async (rule, later, stands) => {
    const { session, recover } = await longSession()
    session.prompt(rule).reply('Understood.').prompt(later)
    expect((await recover()).instructions).toEqual(stands ? [rule] : [])
  })

  test('one typed straight under a pasted prompt joins those that it carries', async () => {
    const first = await sessionAtWork()
    first.session
      .prompt('Move the upload to promises. Never touch src/legacy.')
      .bash('npm test', 'ok')
    const { session, recover } = await sessionAtWork()
    session.prompt(`${(await first.recover()).prompt}\nAlso do not use lodash.`).bash('ls')
    expect((await recover()).instructions).toEqual([
      'Never touch src/legacy.',
      'Also do not use lodash.',
    ])
  })

  test('"not yet" ends for a change once the work is pushed and other work has begun', async () => {
    const { session, recover } = await longSession()
    const rules = ["Don't change the schema yet.", "Don't deploy the schema yet."]
    session
      .prompt(`Describe the schema. ${rules.join(' ')}`)
      .bash('git push origin docs', 'ok')
      .reply('Done.')
    expect((await recover()).instructions).toEqual(rules)

    session.prompt('Find out why the harbour page takes eight seconds.')
    expect((await recover()).instructions).toEqual(rules.slice(1))
  })

  test('a hold on pushing ends at a push, and not at an edit or a commit', async () => {
    const { session, write, recover } = await longSession()
    const [hold, lasting] = ["Don't push yet.", 'Never push to the release branch.']
    session
      .prompt(`Shorten the labels. ${hold} ${lasting}`)
      .reply('Done.')
      .prompt('Colour them too.')
    write('labels.js', 'export {}\n')
    session.bash('git commit -am Labels', 'ok').reply('Done.')
    expect((await recover()).instructions).toEqual([hold, lasting])

    session.prompt('ship it').bash('git push origin labels', 'ok')
    expect((await recover()).instructions).toEqual([lasting])
  })
})

describe('nothing stale', () => {
  test('a plan and a task list go once other work has passed them by', async () => {
    const { session, write, recover } = await sessionAtWork()
    session
      .prompt('Plan the alerts.')
      .tool('ExitPlanMode', { plan: 'Poll the buoys' }, 'User has approved your plan.')
    session.todos([{ content: 'Document the alerts', status: 'pending' }])
    expect((await recover()).prompt).toMatch(/Poll the buoys[^]*Document the alerts/)

    session.reply('Done.').prompt('Translate all of the station pages into Dutch, please.')
    for (let page = 0; page < 15; page++) write(`nl/${page}.md`, 'Getij\n')
    const { prompt, openTasks } = await recover()
    expect(prompt).not.toMatch(/Poll the buoys|Document the alerts/)
    expect(openTasks).toEqual([])
  })

  test('a task that the user put off comes last, and says so', async () => {
    const { session, recover } = await sessionAtWork()
    session.prompt('Add retries to the upload.').todos([
      { content: 'Run the soak test', status: 'in_progress' },
      { content: 'Make the count configurable', status: 'pending' },
    ])
    session.reply('Starting.').prompt('skip the soak test for now, do the option')

    const { prompt, draft } = await recover()
    expect(prompt).toMatch(/1\. "Make the count configurable"\n2\. "Run the soak test" \(put off/)
    expect(draft.nextSteps[0]).toBe('Make the count configurable')
  })

  test.each([
    ['go test ./a/... ./b/... ./typo.go', 'go test -count=1 ./a/... ./b/...'],
    ['bun test --timeout 100', 'bun test --timeout 9000 --bail'],
    ['npx vitest run src/tide.test.ts', 'CI=1 npx vitest run --no-cache src/tide.test.ts'],
  ])('`%s` is no failure once `%s` has passed', async (failed, passed) => {
    const { session, recover } = await sessionAtWork()
    session.prompt('Fix the tides.').bash(failed, 'FAIL', { exitCode: 1 }).bash(passed, 'ok')
    expect((await recover()).lastFailure).toBeNull()
  })

  test.each([
    ['cd api && npm test', 'cd web && npm test'],
    ['pytest tests/test_tide.py', 'npm test'],
  ])('`%s` is still a failure once `%s` has passed', async (failed, passed) => {
    const { session, recover } = await sessionAtWork()
    session.prompt('Fix the tides.').bash(failed, 'FAIL', { exitCode: 1 }).bash(passed, 'ok')
    expect((await recover()).lastFailure?.command).toBe(failed)
  })

  test('an excerpt holds no passing line, whatever the test is called', async () => {
    const { session, recover } = await sessionAtWork()
    const output =
      '(pass) reports an error\n(pass) fails softly\n(fail) rounds up\nExpected 2\n(pass) logs errors'
    session.prompt('Fix the tides.').bash('bun test', output, { exitCode: 1 })
    expect((await recover()).lastFailure?.error).toBe('(fail) rounds up\nExpected 2')
  })

  test('the test command names no file that is gone', async () => {
    const { session, recover } = await sessionAtWork({ 'test/tides.test.js': '' })
    session
      .prompt('Fix the tides.')
      .bash('node --test test/tides.test.js', 'ok')
      .bash('node --test test/a.js', 'ok')
    expect((await recover()).prompt).toContain(
      'It ran the tests with `node --test test/tides.test.js`',
    )
  })

  test('an answer that was given again replaces the first, and weighing options is no dead end', async () => {
    const { session, recover } = await sessionAtWork()
    const ask = (answer: string) =>
      session.tool(
        'AskUserQuestion',
        { questions: [{ question: 'Which store?' }] },
        { text: '', details: { answers: { 'Which store?': answer } } },
      )
    session.prompt('Cache the forecasts.').remark("Memory won't work across restarts.")
    ask('Redis')
    ask('SQLite')

    const { draft } = await recover()
    expect(draft).toMatchObject({
      decisions: ['"SQLite" (answering "Which store?")'],
      failedApproaches: [],
    })
  })
})

test('each file stands once, newest first, with its net state', async () => {
  const { session, repo, edit, write, recover } = await sessionAtWork({
    'tide.js': 'const low = 1\nconst high = 2\n',
  })
  session.prompt('Correct the tide heights.')
  edit('tide.js', 'low = 1', 'low = 0')
  write('moon.js', 'export {}\n')
  session.tool('Edit', {
    file_path: repo.path('tide.js'),
    old_string: 'high = 2',
    new_string: 'high = 3',
  })

  const files = /## Files.*\n((?:.+\n?)+)/.exec((await recover()).prompt)?.[1]
  expect(files?.trim().split('\n')).toEqual([
    '- tide.js (uncommitted; one edit is missing: never applied)',
    '- moon.js (uncommitted)',
  ])
})

test('what is unticked stays out after its verdict changes, and after it has become history', async () => {
  const { session, write, commit, recover } = await sessionAtWork()
  session.prompt('Add the private notes for the harbour master.')
  write('private.md', 'notes\n')
  const { items } = await recover()
  const unticked = items.filter(({ text }) => text.includes('private')).map(({ id }) => id)

  await commit()
  session.reply('Added.').prompt('Now find out why the harbour page loads so slowly.')
  const { prompt, draft } = await recover({ choices: { unticked } })
  expect(prompt + JSON.stringify(draft)).not.toContain('private')
  expect((await recover()).prompt).toContain('private.md')
})
