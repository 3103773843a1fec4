import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { openCore } from '../support/core'
import { sharedPath } from '../support/shared-data'

const cases = readdirSync(sharedPath('data/cases')).filter((name) =>
  existsSync(path.join(sharedPath('data/cases'), name, 'expect.json')),
)

test('the cases are there', () => expect(cases.length).toBeGreaterThanOrEqual(15))

test.each(cases)('%s', async (name) => {
  const expected = JSON.parse(readFileSync(sharedPath('data/cases', name, 'expect.json'), 'utf8'))
  const core = openCore()
  cpSync(sharedPath('data/cases', name, 'claude'), core.places.claudeDir, { recursive: true })

  const { warnings } = await core.scan()

  const byId = (a, b) => a.id.localeCompare(b.id)
  const sessions = await core.call('sessions.list', {})
  expect(sessions.sort(byId)).toMatchObject(expected.sessions.sort(byId))
  for (const { query, sessionId } of expected.search ?? []) {
    expect(await core.found(query), query).toContain(sessionId)
  }
  for (const query of expected.notFound ?? []) expect(await core.found(query), query).toEqual([])
  expect(warnings.length > 0).toBe(expected.warning ?? false)
})
