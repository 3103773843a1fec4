import { appendFileSync, mkdirSync, readFileSync, rmdirSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { placesUnder } from '../../electron/core/system/places'
import { batonJson, runBaton } from '../support/baton'
import { projectIn, sessionIn } from '../support/e2e/work'
import { tempFolder } from '../support/folders'

const statuses = ({ checks }) =>
  Object.fromEntries(checks.map(({ name, status }) => [name, status]))

test('doctor says what is watched, and what was skipped and why', async () => {
  const home = tempFolder()
  const shop = await projectIn(home, 'shop')
  const session = sessionIn(home, shop.folder).prompt('Fix the total').flush()
  appendFileSync(session.path, '{"type":"user", broken\n')
  session.reply('Done.').endTurn().flush()
  const unmounted = path.join(home, 'wsl', '.claude')
  const secret = (await projectIn(home, 'secret')).folder
  mkdirSync(unmounted, { recursive: true })
  await batonJson(home, ['settings', 'claudeFolders', unmounted])
  rmdirSync(unmounted)
  await batonJson(home, ['settings', 'excludedProjects', secret])
  await batonJson(home, ['settings', 'editor', 'no-such-editor'])

  const diagnosis = await batonJson(home, ['doctor', '--strict'])

  expect(statuses(diagnosis)).toMatchObject({ Git: 'ok', Mirror: 'ok', Editor: 'warning' })
  expect(diagnosis.watched).toEqual(
    expect.arrayContaining([
      { path: path.join(home, '.claude', 'projects'), holds: 'transcripts', exists: true },
      { path: path.join(unmounted, 'projects'), holds: 'transcripts', exists: false },
      { path: shop.folder, holds: 'project', exists: true },
    ]),
  )
  expect(diagnosis.skipped).toEqual(
    expect.arrayContaining([
      { path: session.path, message: expect.stringContaining('is not a whole record') },
      { path: secret, message: 'Excluded in the settings.' },
    ]),
  )
})

test('doctor names a missing git and a broken settings file, and keeps the file', async () => {
  const home = tempFolder()
  await batonJson(home, ['settings', 'theme', 'dark'])
  const file = path.join(placesUnder(home).archiveDir, 'settings.json')
  writeFileSync(file, '{ "theme": "purple" }')

  expect((await runBaton(home, ['doctor', '--strict'])).code).toBe(3)
  const { code, stdout } = await runBaton(home, ['doctor'], { env: { PATH: home } })

  expect(code).toBe(0)
  expect(stdout).toMatch(/^Git +failed/m)
  expect(stdout).toMatch(/^Settings +failed .*theme/m)
  expect(readFileSync(file, 'utf8')).toBe('{ "theme": "purple" }')
})

test('the recovery budget applies unless the command gives one', async () => {
  const home = tempFolder()
  const { sessionId } = sessionIn(home, home).prompt('Fix the total').flush()
  await batonJson(home, ['settings', 'recoveryBudgetTokens', '300'])

  expect(await batonJson(home, ['recover', sessionId])).toMatchObject({ budget: 300 })
  expect(await batonJson(home, ['recover', sessionId, '--budget', '400'])).toMatchObject({
    budget: 400,
  })
})

test('doctor follows the hooks from absent to installed to broken', async () => {
  const home = tempFolder()
  const hooks = async () => statuses(await batonJson(home, ['doctor']))['Hooks, MCP']
  expect(await hooks()).toBe('off')

  await batonJson(home, ['setup', '--yes'])
  expect(await hooks()).toBe('ok')

  writeFileSync(path.join(home, '.claude', 'settings.json'), '{}')
  expect(await hooks()).toBe('warning')
})
