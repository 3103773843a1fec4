import { existsSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { placesFrom } from '../../electron/core/system/places'
import { Validation } from '../../shared/models/validation'
import { batonJson, runBaton } from '../support/baton'
import { openCore } from '../support/core'
import { tempFolder, writeFiles } from '../support/folders'
import { digest, handedOff, writeHandoffText } from '../support/validation'

const FILES = {
  'src/backoff.ts': 'export function withJitter() {}\n',
  'src/verify.ts': 'verify()\n',
}
const ITEMS = {
  done: [
    'Added `withJitter` to `src/backoff.ts`',
    'Signature check in `src/verify.ts:1`',
    'Agreed the limit',
  ],
}
const REVERT = { 'src/backoff.ts': 'export function delayFor(n) {\n  return n\n}\n' }

test('baton validate needs no index, and --strict exits with 3 once a claim is broken', async () => {
  const [home, repo] = [tempFolder(), await handedOff(FILES, ITEMS)]
  const cwd = repo.path('src')
  expect(await runBaton(home, ['validate', '--strict'], { cwd })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Current\./),
  })
  const sha = await repo.commit(REVERT, 'Revert jitter')

  const validation = Validation.parse(await batonJson(home, ['validate', repo.path('HANDOFF.md')]))
  const strict = await runBaton(home, ['validate', '--strict', repo.folder])

  expect(validation).toMatchObject({
    status: 'drifted',
    base: { source: 'stated', relation: 'ancestor', commitsSince: 1 },
    changedFiles: ['src/backoff.ts'],
    claims: [
      {
        text: ITEMS.done[0],
        line: 10,
        section: 'done',
        verdict: 'broken',
        reclassifiedAs: 'notDone',
      },
      { verdict: 'holds', reclassifiedAs: null },
      { verdict: 'unchecked' },
    ],
  })
  expect(strict).toMatchObject({ code: 3, stderr: '' })
  expect(strict.stdout).toContain(
    `Removed by \`${sha.slice(0, 7)}\` “Revert jitter”. Counts as not done.`,
  )
  expect(strict.stdout).toContain('-export function withJitter() {}')
  expect(existsSync(placesFrom({ BATON_HOME: home }).mirrorPath)).toBe(false)
})

test.each([
  [['nothing.md'], 1, 'does not exist'],
  [[], 1, 'There is no handoff in'],
  [['--against', '.'], 2, 'needs a handoff file'],
])('baton validate %j says what is wrong', async (args, code, words) => {
  expect(await runBaton(tempFolder(), ['validate', ...args])).toMatchObject({
    code,
    stdout: '',
    stderr: expect.stringContaining(words),
  })
})

test('a file outside a project is checked in the one that it states, or that the caller names', async () => {
  const [core, repo, folder] = [openCore(), await handedOff(FILES, {}), tempFolder()]
  const text = digest(ITEMS, { head: repo.raw('rev-parse', 'HEAD') })
  writeFiles(folder, {
    'bare.md': text,
    'stating.md': text.replace('**Branch', `**Project:** ${repo.folder}\n**Branch`),
  })

  for (const target of [
    { file: path.join(folder, 'stating.md') },
    { file: path.join(folder, 'bare.md'), against: repo.folder },
  ]) {
    expect(await core.call('validation.get', { target })).toMatchObject({
      worktree: repo.folder,
      status: 'current',
    })
  }
})

test("a session map is checked in its branch's worktree, and lines without a source are flagged", async () => {
  const [core, repo, linked] = [
    openCore(),
    await handedOff(FILES, {}),
    path.join(tempFolder(), 'jwt'),
  ]
  repo.raw('worktree', 'add', '-b', 'feat/jwt', linked)
  writeFiles(linked, { 'src/jwt.ts': 'sign()\n' })
  const state = [
    'Signing is in `src/jwt.ts:1`',
    'Everything is fine',
    'Checked at `src/verify.ts:99`',
  ]
  const map = `---\ntitle: Session map\ndescription: Tokens\n---\n\n## State\n\n- ${state.join('\n- ')}\n`
  repo.write({ '.canon/tasks/session-jwt.md': map })

  expect(
    await core.call('validation.get', {
      target: { file: repo.path('.canon/tasks/session-jwt.md') },
    }),
  ).toMatchObject({
    worktree: linked,
    claims: [{ verdict: 'holds' }, { verdict: 'unchecked' }, { verdict: 'unchecked' }],
    notes: [
      '1 line with no commit, task or file cited: 9.',
      '1 line with a citation that was not found: 10.',
    ],
  })
})

test('statuses are cached, and follow commits and checkouts', async () => {
  let nowMs = Date.now()
  const [core, repo] = [openCore(tempFolder(), () => nowMs++), await handedOff(FILES, ITEMS)]
  const { id } = await core.call('handoffs.add', { path: repo.path('HANDOFF.md') })
  const statuses = async () =>
    (await core.call('validation.statuses', { ids: [id, 'unknown'] })).map(({ status }) => status)
  const checkedAt = async () =>
    (await core.call('validation.get', { target: { handoff: id } })).checkedAt

  expect(await statuses()).toEqual(['current'])
  expect(await checkedAt()).toBe(await checkedAt())
  repo.raw('checkout', '-b', 'side')
  await repo.commit(REVERT)
  expect(await statuses()).toEqual(['drifted'])
  repo.raw('checkout', 'main')
  expect(await statuses()).toEqual(['current'])
})

test('the uncommitted work is recorded when a handoff is first seen, and shows what was discarded', async () => {
  const [core, repo] = [openCore(), await handedOff(FILES, {})]
  repo.write({ 'src/verify.ts': 'verify()\ncompareInConstantTime()\n' })
  writeHandoffText(
    repo,
    `# Notes\n\nCommit: ${repo.raw('rev-parse', 'HEAD')}\n\n## Done\n- Hardened src/verify.ts\n`,
  )
  await core.call('handoffs.add', { path: repo.path('HANDOFF.md') })
  repo.raw('checkout', '--', 'src')

  expect(await core.call('validation.get', { target: { folder: repo.folder } })).toMatchObject({
    base: { uncommittedThen: ['src/verify.ts'], uncommittedNow: [] },
    claims: [{ verdict: 'broken', hunk: { lines: [' verify()', '-compareInConstantTime()'] } }],
  })
})

test('secrets are hidden in hunks and patches', async () => {
  const secret = 'k8Hq2vLx9TfR4wZp'
  const config = `export function connect() {\n  return open('postgres://app:${secret}@db/shop')\n}\n`
  const [core, repo] = [
    openCore(),
    await handedOff({ 'db.ts': config }, { done: ['Added `connect()` to `db.ts`'] }),
  ]
  await repo.commit({ 'db.ts': 'export {}\n' })
  const target = { folder: repo.folder }

  const { claims } = await core.call('validation.get', { target })
  const { files } = await core.call('validation.diff', { target })
  const patch = await core.call('validation.patch', { target, path: files[0]!.path })

  for (const lines of [claims[0]?.hunk?.lines, patch.hunks[0]?.lines]) {
    expect(lines).toContain("-  return open('postgres://app:[hidden]@db/shop')")
  }
})
