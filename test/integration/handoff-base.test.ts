import { readFileSync, utimesSync } from 'node:fs'
import { expect, test } from 'vitest'
import { openDatabase } from '../../electron/core/system/database'
import { openCore } from '../support/core'
import { tempRepo } from '../support/repo'
import { writeHandoffText } from '../support/validation'

const FILES = { 'api.py': 'def refund_order(order):\n    return -order\n', 'tax.py': 'RATE = 19\n' }
const HANDOFF = '# Handoff\n\n## Layout\n- Refunds go through `refund_order`\n- Rates: `tax.py`\n'
const LOSS = { 'api.py': 'orders = []\n' }

async function project(head = '') {
  const [repo, core] = [await tempRepo(), openCore()]
  const sha = await repo.commit(FILES)
  const scan = async () => {
    await core.call('projects.add', { path: repo.folder })
    await core.scan()
  }
  const check = () => core.call('validation.get', { target: { folder: repo.folder } })
  const verdicts = async () => (await check()).claims.map(({ verdict }) => verdict)
  const append = (text: string) =>
    repo.write({ 'HANDOFF.md': readFileSync(repo.path('HANDOFF.md'), 'utf8') + text })
  const text = HANDOFF.replace('\n\n', head ? `\n\n${head}: ${sha}\n\n` : '\n\n')
  return { repo, core, sha, scan, check, verdicts, append, text }
}

test.each([
  ['scan', ''],
  ['check', ''],
  ['scan', 'HEAD'],
] as const)('committing a handoff with later work keeps its base (%s %s)', async (look, head) => {
  const one = await project(head)
  writeHandoffText(one.repo, one.text)
  await one[look]()

  await one.repo.commit(LOSS)

  expect(await one.check()).toMatchObject({
    status: 'drifted',
    base: { commit: one.sha, commitsSince: 1 },
    claims: [{ verdict: 'broken' }, { verdict: 'holds' }],
  })
})

test.each(['scan', 'check'] as const)(
  'committing a handoff with the work that it describes changes nothing (%s)',
  async (look) => {
    const one = await project()
    one.repo.write({ 'api.py': `${FILES['api.py']}\nLIMIT = 3\n` })
    writeHandoffText(one.repo, one.text)
    await one[look]()

    await one.repo.commit()

    expect(await one.check()).toMatchObject({ status: 'current', base: { commitsSince: 0 } })
  },
)

test('an appended line leaves the flags on older lines, and a rewrite clears them', async () => {
  const { repo, scan, verdicts, append, text } = await project()
  repo.write({ '.git/info/exclude': 'HANDOFF.md\n' })
  writeHandoffText(repo, text)
  await scan()
  await repo.commit(LOSS)

  append('- `refund_order` had a rounding fault\n')
  expect(await verdicts()).toEqual(['broken', 'holds', 'unchecked'])
  append('- Ask about refunds\n')
  expect(await verdicts()).toEqual(['broken', 'holds', 'unchecked', 'unchecked'])

  repo.write({ 'HANDOFF.md': '# Handoff\n\n## Ideas\n- Refunds go through `refund_order`\n' })
  expect(await verdicts()).toEqual(['unchecked'])
})

test('so it does where only git saw the earlier version', async () => {
  const { repo, verdicts, append, text } = await project()
  await repo.commit({ 'HANDOFF.md': text })
  await repo.commit(LOSS)

  append('- Ask about refunds\n')
  expect(await verdicts()).toEqual(['broken', 'holds', 'unchecked'])
  await repo.commit()
  expect(await verdicts()).toEqual(['broken', 'holds', 'unchecked'])
})

test('a log of recent commits gives the commit, and a path in an old one does not', async () => {
  const { repo, core, sha } = await project()
  await repo.commit(LOSS)
  const commitIn = async (text: string) => {
    repo.write({ 'HANDOFF.md': `# Handoff\n\n${text}\n` })
    return (await core.call('handoffs.readFile', { path: repo.path('HANDOFF.md') })).commit
  }

  expect(await commitIn(`## Recent commits\n- ${sha} Add refunds`)).toBe(sha)
  expect(await commitIn(`The old rates are in \`git show ${sha}:tax.py\`.`)).toBeNull()
})

test('a word that is a branch or a commit of the repository needs no label', async () => {
  const { repo, core, sha } = await project()
  repo.raw('branch', 'night-rates')
  const read = (text: string) => {
    repo.write({ 'HANDOFF.md': `# Handoff\n\n${text}\n` })
    return core.call('handoffs.readFile', { path: repo.path('HANDOFF.md') })
  }

  expect(await read(`Tout est dans night-rates (${sha.slice(0, 8)}).`)).toMatchObject({
    branch: 'night-rates',
    commit: sha.slice(0, 8),
  })
  expect(await read('The main fault is in day-rates (run 1a2b3c4d).')).toMatchObject({
    branch: null,
    commit: null,
  })
  expect(
    await read(`The main loop has its commit hook.\n\n## Done\n- Sorted the rates (${sha})`),
  ).toMatchObject({ branch: null, commit: null })
  const table = '## Checkouts\n| | |\n|-|-|\n| `night-rates` | not pushed |'
  expect(await read(table)).toMatchObject({ branch: 'night-rates' })
  expect(await read('## Checks\nThe page shows `night-rates`.')).toMatchObject({ branch: null })
  repo.raw('branch', 'review')
  expect(await read('## Checks\nRun `review` before a commit.')).toMatchObject({ branch: null })
  await repo.commit(LOSS)
  await repo.commit({ 'b.py': 'x = 1\n', 'HANDOFF.md': null })
  await read(`Started from ${sha}. See \`api.py\`.`)
  expect(await core.call('validation.get', { target: { folder: repo.folder } })).toMatchObject({
    status: 'current',
  })
})

test.each(['on disk', 'in git'])('a file that returns to earlier content, %s', async (place) => {
  const { repo, core, scan } = await project()
  for (const [minute, goal] of ['Refunds', 'Rates', 'Refunds'].entries()) {
    const at = new Date(Date.UTC(2026, 1, 1, 9, minute))
    repo.write({ 'HANDOFF.md': `# Handoff\n\n## Goal\n${goal}\n\n## Next steps\n- Ship\n` })
    utimesSync(repo.path('HANDOFF.md'), at, at)
    await (place === 'in git' ? repo.commit({}, { at: at.getTime() }) : scan())
  }
  await scan()
  const [latest] = await core.call('handoffs.list', { project: repo.folder })

  expect(await core.call('handoffs.versions', { id: latest!.id })).toMatchObject([
    { headline: 'Refunds', state: 'current', writtenAt: '2026-02-01T09:02:00.000Z' },
    { headline: 'Rates', state: 'earlier' },
    { headline: 'Refunds', state: 'earlier', writtenAt: '2026-02-01T09:00:00.000Z' },
  ])
})

test('a handoff that an older release read is read again, and keeps its date', async () => {
  const { repo, core, scan } = await project()
  await repo.commit({ 'HANDOFF.md': '# Handoff\n\nThe next step is to ship.\n' })
  await scan()
  const before = await core.call('handoffs.list', { project: repo.folder })
  await core.close()
  const mirror = openDatabase(core.places.mirrorPath)
  mirror.exec('UPDATE handoffs SET nextStep = NULL; PRAGMA user_version = 3')
  mirror.close()

  const upgraded = openCore(core.home)
  await upgraded.scan()

  expect(before).toMatchObject([{ nextStep: 'ship.', state: 'current', dateSource: 'commit' }])
  expect(await upgraded.call('handoffs.list', { project: repo.folder })).toEqual(before)
})
