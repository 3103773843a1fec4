import { once } from 'node:events'
import { createServer } from 'node:http'
import { type AddressInfo } from 'node:net'
import { expect, onTestFinished, test } from 'vitest'
import { DAY_MS } from '../../shared/time'
import { configure, open } from '../support/digest'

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

test('nothing is asked unless allowed, enabled, installed and due, and never on a write', async () => {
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
])('%s is passed over in silence', async (_, tag, status) => {
  const { desk, requests, check } = await withReleases(tag, status)
  expect(await check()).toBeNull()
  expect(requests).toEqual(['GET /repos/SpoiledMilkLabs/skills/releases/latest'])
  expect(desk.list(SKILL)).toEqual(['SKILL.md'])
})

test.each([
  ['v1.10.0', expect.stringMatching(/v1\.10\.0.*1\.9\.0.*git pull.*\.\/install\.sh/)],
  ['v1.9.0', null],
  ['v1.9.0-rc.1', null],
])('the tag %s is compared by semver, and recorded', async (tag, notice) => {
  const { desk, check } = await withReleases(tag)
  expect(await check()).toEqual(notice)
  expect(JSON.parse(desk.read(`${SKILL}/.update-check.json`))).toEqual({
    date: expect.stringMatching(/^\d{4}-\d\d-\d\d$/),
    latest_tag: tag,
  })
})
