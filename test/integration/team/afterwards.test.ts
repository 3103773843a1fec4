import { readdirSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { type PullRequest, standIn, standInGh, tempTeam } from '../../support/team/members'

const BRANCH = 'dev/ana/handoff-2026-04-24'

async function saving(open: PullRequest[] | null = [], options = {}) {
  const { member, remotes } = tempTeam()
  const ana = member('ana')
  const gh = open ? standInGh(ana.home, open, options) : () => []
  await ana.allow('save-core')
  return { ana, gh, member, remotes }
}

test('the core is left alone without consent, and not mentioned when clean', async () => {
  const { ana, gh, member } = await saving()
  const bo = member('bo')
  bo.core.write({ 'plan.md': 'plan' })

  expect([(await ana.send('Tides')).afterwards, (await bo.send('Fares')).afterwards]).toEqual([
    [],
    [],
  ])
  expect([gh(), bo.core.git('status', '--porcelain'), bo.core.branch()]).toEqual([
    [],
    '?? plan.md',
    'develop',
  ])
})

test('work on develop moves to a branch on top of the remote base, and gets a pull request', async () => {
  const { ana, gh, member, remotes } = await saving()
  member('bo').core.push({ 'newer.md': '' }, 'Newer')
  ana.core.write({ 'plan.md': 'plan', '.env': 'EGREGORE_API_KEY=abcdefgh' })

  const { afterwards, result } = await ana.send('Tides; $(date) --draft')

  expect(afterwards).toEqual([`Saved egregore on ${BRANCH}. PR #41 awaits review.`])
  expect(remotes.core.git('log', '--format=%s', BRANCH)).toBe(
    'Handoff: Tides; $(date) --draft\nNewer\nStart',
  )
  expect(remotes.core.git('diff', '--name-only', 'develop', BRANCH)).toBe('plan.md')
  expect(gh().map((args) => args.slice(0, 8))).toEqual([
    ['pr', 'list', '--head', BRANCH, '--state', 'open', '--json', 'number,baseRefName'],
    [
      'pr',
      'create',
      '--base',
      'develop',
      '--head',
      BRANCH,
      '--title',
      'Handoff: Tides; $(date) --draft',
    ],
  ])
  expect(remotes.memory.git('show', `main:${result.file}`)).toContain(
    `| egregore | ${BRANCH} | #41 | develop |`,
  )
  expect(remotes.memory.git('show', `main:${result.file}`)).toContain(
    `**Commit**: ${remotes.core.git('rev-parse', BRANCH)} on ${BRANCH} in egregore\n`,
  )
  expect([ana.core.branch(), ana.core.git('status', '--porcelain')]).toEqual([BRANCH, '?? .env'])
})

test('a pushed branch is merged, not rewritten, and its pull request is reused', async () => {
  const { ana, gh, member, remotes } = await saving([
    { number: 7, repo: 'harbour/egregore', head: 'topic', baseRefName: 'main' },
  ])
  ana.core.git('checkout', '-qb', 'topic')
  ana.core.push({ 'a.ts': '' })
  const pushed = ana.core.git('rev-parse', 'HEAD')
  member('bo').core.push({ 'newer.md': '' })

  await ana.send('Tides')

  expect(remotes.core.git('log', '-1', '--format=%P', 'topic')).toBe(
    `${pushed} ${remotes.core.git('rev-parse', 'develop')}`,
  )
  expect(gh().slice(1)).toEqual([['pr', 'edit', '7', '--base', 'develop']])
})

test('without gh it stops after the push', async () => {
  const { ana, remotes } = await saving(null)
  ana.core.write({ 'plan.md': 'plan' })

  expect((await ana.send('Tides')).afterwards).toEqual([expect.stringContaining('Without gh')])
  expect(remotes.core.git('branch', '--list', BRANCH)).toContain(BRANCH)
})

test.each([
  ['plan.md', true, ['41 --auto --merge']],
  ['plan.md', false, ['41 --auto --merge', '41 --merge']],
  ['run.sh', true, []],
])('a change to %s, with branch protection %s', async (file, isProtected, merges) => {
  const { ana, gh } = await saving([], { isProtected })
  await ana.allow('auto-merge')
  ana.core.write({ [file]: 'text', 'notes.md': 'text' })

  await ana.send('Tides')

  expect(gh().flatMap((args) => (args[1] === 'merge' ? args.slice(2).join(' ') : []))).toEqual(
    merges,
  )
})

test('on a conflict the work stays local, with nothing half done', async () => {
  const { ana, gh, member, remotes } = await saving()
  member('bo').core.push({ 'README.md': 'theirs' })
  ana.core.write({ 'README.md': 'mine' })

  const { afterwards, state } = await ana.send('Tides')

  expect([state, afterwards]).toEqual([
    'sent',
    ['The work in egregore stays local: it conflicts with develop.'],
  ])
  expect([ana.core.read('README.md'), ana.core.git('status', '--porcelain'), gh()]).toEqual([
    'mine',
    '',
    [],
  ])
  expect(readdirSync(path.join(ana.core.folder, '.git')).join()).not.toMatch(
    /rebase|MERGE_HEAD|worktrees/,
  )
  expect(remotes.core.git('branch', '--list', BRANCH)).toBe('')
})

test("the user's own hook, or a key in a file, keeps the work local", async () => {
  const { ana, remotes } = await saving()
  ana.core.write({ '.env': 'EGREGORE_API_KEY=plainword', 'plan.md': 'The key is plainword' })
  expect((await ana.send('Tides')).afterwards[0]).toContain('a changed file holds your key')

  ana.core.write({ 'plan.md': 'No key', 'cache.db': '\0plainword' })
  expect((await ana.send('Cabins')).afterwards[0]).toContain('a changed file holds your key')

  ana.core.write({ 'cache.db': '\0' })
  standIn(
    path.join(ana.core.folder, '.git/hooks/pre-commit'),
    "console.error('lint failed'); process.exit(1)",
  )
  expect((await ana.send('Fares')).afterwards[0]).toContain('lint failed')
  expect(remotes.core.git('branch', '--list', BRANCH)).toBe('')
})

test('numbers of open pull requests are filled in and pushed, and a failure is silent', async () => {
  const { member, remotes } = tempTeam()
  const ana = member('ana')
  const gh = standInGh(ana.home, [
    { number: 12, repo: 'harbour/ferry', head: 'tides', baseRefName: 'main' },
  ])
  for (const repo of [ana.core, ana.ferry]) repo.git('checkout', '-qb', 'tides')
  await ana.send('Before consent')
  expect(gh()).toEqual([])
  await ana.allow('pull-requests')

  const { result } = await ana.send('Tides')

  expect(remotes.memory.git('show', `main:${result.file}`)).toContain(
    '| egregore | tides | — | develop |\n| ferry | tides | #12 | main |',
  )
  expect(remotes.memory.git('log', '-1', '--format=%s')).toBe(
    'Backfill PR numbers for handoff: Tides',
  )
  expect(gh()).toContainEqual([
    'pr',
    'list',
    '--repo',
    'harbour/ferry',
    '--head',
    'tides',
    '--json',
    'number',
  ])

  standIn(path.join(ana.env.PATH!, 'gh'), 'process.exit(4)')
  expect(await ana.send('Fares')).toMatchObject({ state: 'sent', warnings: [], afterwards: [] })
})
