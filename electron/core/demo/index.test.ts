import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { tempFolder } from '../../../test/support/folders'
import { createDemoHome } from './index'

const git = (cwd: string, ...args: string[]) =>
  execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trimEnd()

test('git finds the sample repositories sound, with only the interrupted edits uncommitted', async () => {
  const home = tempFolder()
  await createDemoHome(home, Date.now())

  const changes = readdirSync(path.join(home, 'code')).flatMap((name) => {
    const folder = path.join(home, 'code', name)
    expect(git(folder, 'fsck', '--strict', '--no-dangling')).toBe('')
    const lines = git(folder, 'status', '--short').split('\n').filter(Boolean)
    return lines.map((line) => `${name}/${line.slice(3)}`)
  })
  expect(changes).toEqual([
    'billing-api/src/jobs/worker.ts',
    'infra/database.tf',
    'infra/replica.tf',
    'status-page/src/history.ts',
    'status-page/src/daily-uptime.ts',
    'storefront/src/search.ts',
    'storefront/src/fold.ts',
  ])
  expect(git(path.join(home, 'code/storefront'), 'worktree', 'list')).toMatch(
    /storefront-checkout .*\[feat\/one-page-checkout\]$/,
  )
})

test('just after midnight, nothing lies ahead and history is in order', async () => {
  const home = tempFolder()
  const nowMs = new Date(2026, 11, 25, 0, 1).getTime()
  await createDemoHome(home, nowMs)

  const projects = path.join(home, '.claude/projects')
  const times = readdirSync(projects, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.jsonl'))
    .flatMap(
      (name) =>
        readFileSync(path.join(projects, name), 'utf8').match(/2026-\d\d-\d\dT[\d:.]+Z/g) ?? [],
    )
  expect(times.length).toBeGreaterThan(300)
  expect(Math.max(...times.map(Date.parse))).toBeLessThan(nowMs)
  const commits = git(path.join(home, 'code/billing-api'), 'log', '--format=%ct').split('\n')
  expect(commits).toEqual(commits.toSorted().toReversed())
})

test('the sample is made without git too', async () => {
  const home = tempFolder()
  vi.stubEnv('PATH', tempFolder())
  onTestFinished(() => void vi.unstubAllEnvs())
  await createDemoHome(home, Date.now())

  expect(existsSync(path.join(home, 'code/billing-api/HANDOFF.md'))).toBe(true)
  expect(existsSync(path.join(home, 'code/billing-api/.git/index'))).toBe(false)
})
