import { readFileSync, rmSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { filesHolding, handoffSaying } from '../support/archive'
import { runBaton } from '../support/baton'
import { openCore } from '../support/core'
import { tempFolder, writeFiles } from '../support/folders'
import { needsPosix } from '../support/systems'

async function steps(core: ReturnType<typeof openCore>) {
  await core.scan()
  return (await core.call('handoffs.list', { versions: true }))
    .map(({ nextStep }) => nextStep)
    .sort()
}

test('a version that was read with copies off is kept once they are on', async () => {
  const core = openCore()
  await core.call('settings.update', { keepCopies: false })
  core.session().prompt('go').flush()
  writeFiles(core.home, { 'code/shop/HANDOFF.md': handoffSaying('alpaca') })
  await core.scan()

  await core.call('settings.update', { keepCopies: true })
  writeFiles(core.home, { 'code/shop/HANDOFF.md': handoffSaying('bison') })
  await core.scan()

  const [id] = await core.found('alpaca')
  const { paths } = await core.call('handoffs.export', { id, folder: tempFolder() })
  expect(readFileSync(paths[0], 'utf8')).toBe(handoffSaying('alpaca'))
})

test('with copies off, a deleted session that has a copy is still shown, and can be forgotten', async () => {
  const core = openCore()
  const session = core.session().prompt('zanzibar').flush()
  await core.scan()
  await core.call('settings.update', { keepCopies: false })
  rmSync(session.path)
  await core.scan()

  await core.call('sessions.forget', { id: session.sessionId })

  expect(filesHolding(core.places.dataDir, 'zanzibar')).toEqual([])
})

test('deleting the copies leaves a dropped handoff', async () => {
  const core = openCore()
  const base64 = Buffer.from(handoffSaying('alpaca')).toString('base64')
  await core.call('handoffs.import', { name: 'HANDOFF.md', base64 })

  await core.call('archive.deleteCopies', {})

  expect(await steps(core)).toEqual(['alpaca'])
})

test.each([
  ['folders', '~/added', 'added/HANDOFF.md'],
  ['handoffPatterns', 'log/*.md', 'code/shop/log/monday.md'],
  ['handoffFiles', '~/loose/monday.md', 'loose/monday.md'],
])(
  'what is removed from %s takes its handoffs along, and brings their past back',
  async (name, value, file) => {
    const core = openCore()
    core.session().prompt('go').flush()
    writeFiles(core.home, {
      'code/shop/HANDOFF.md': handoffSaying('stays'),
      [file]: handoffSaying('alpaca'),
    })
    await core.call('settings.update', { [name]: [value] })
    await core.scan()
    writeFiles(core.home, { [file]: handoffSaying('bison') })
    await core.scan()

    await core.call('settings.update', { [name]: [] })

    expect(await steps(core)).toEqual(['stays'])
    expect(await core.call('mirror.scan', { rebuild: true })).toMatchObject({
      projects: 1,
      handoffs: 1,
    })
    await core.call('settings.update', { [name]: [value] })
    expect(await steps(core)).toEqual(['alpaca', 'bison', 'stays'])
  },
)

test("an agent's folder that is removed takes its sessions along, but for those that only Baton has", async () => {
  const core = openCore()
  const claudeDir = path.join(core.home, 'second')
  const [, swept] = ['alpaca', 'bison'].map((word) =>
    core.session({ claudeDir }).prompt(word).flush(),
  )
  await core.call('settings.update', { claudeFolders: [claudeDir] })
  await core.scan()
  rmSync(swept.path)

  await core.call('settings.update', { claudeFolders: [] })
  await core.scan()

  expect(await core.call('sessions.list', {})).toMatchObject([{ id: swept.sessionId }])
  await core.call('settings.update', { claudeFolders: [claudeDir] })
  expect(await core.scan()).toMatchObject({ sessions: 2 })
})

test('a project that was added by hand returns when its exclusion is removed', async () => {
  const core = openCore()
  writeFiles(core.home, { 'added/HANDOFF.md': handoffSaying('alpaca') })
  await core.call('projects.add', { path: '~/added' })
  await core.call('projects.forget', { path: '~/added' })
  expect(await steps(core)).toEqual([])

  await core.call('settings.update', { excludedProjects: [] })

  expect(await steps(core)).toEqual(['alpaca'])
})

test('forgetting a session takes the versions made from it, and names the file that remains', async () => {
  const core = openCore()
  const file = path.join(core.home, 'code/shop/HANDOFF.md')
  const session = core.session().prompt('go')
  for (const step of ['zanzibar', 'alpaca']) {
    writeFiles(core.home, { 'code/shop/HANDOFF.md': handoffSaying(step) })
    session.write(file, handoffSaying(step)).flush()
    await core.scan()
  }

  expect(await core.call('sessions.forget', { id: session.sessionId })).toMatchObject({
    handoffs: 1,
    remainingHandoffs: [file],
  })

  expect(await steps(core)).toEqual(['alpaca'])
  expect(filesHolding(core.places.dataDir, 'zanzibar')).toEqual([])
})

test('bad folders, numbers and export paths are refused in plain words', async () => {
  const core = openCore()
  const { sessionId } = core.session().prompt('go').flush()
  writeFiles(core.home, { file: '' })
  const refusals: [string[], RegExp][] = [
    [['settings', 'claudeFolders', 'nowhere'], /nowhere does not exist\./],
    [['settings', 'folders', 'file'], /file is not a folder\./],
    [['settings', 'resumeBudgetTokens', '1.5'], /Enter a whole number, 100 or more\./],
    [['settings', 'resumeBudgetTokens', '1e30'], /That number is too large\./],
    [['export', sessionId, '--to', 'file/inner'], /a file is in the place of a folder\./],
  ]

  for (const [args, message] of refusals)
    expect((await runBaton(core.home, args)).stderr).toMatch(message)
})

test('an export path that is too long is refused in plain words', async () => {
  needsPosix('a system that tells a long name from a missing one')
  const core = openCore()
  const { sessionId } = core.session().prompt('go').flush()

  const { stderr } = await runBaton(core.home, ['export', sessionId, '--to', 'x'.repeat(300)])

  expect(stderr).toContain('its name is too long.')
})
