import { renameSync } from 'node:fs'
import { expect, test } from 'vitest'
import { describeCheckout } from '../../../shared/format/team'
import { remoteTeam } from '../../support/team/homes'
import { tempTeam } from '../../support/team/members'
import { handoffFiles } from '../../support/team/remotes'

const ID = '2026-04-24-ana-tides'
const TIDES = { 'tides.ts': 'export const tides = []\n' }

/** Ana has committed on main. Bo cloned before that. */
async function workOnMain() {
  const team = remoteTeam()
  const { ana, bo } = await team.anaAndBo()
  const [hers, his] = [ana.cloneFerry(), bo.cloneFerry()]
  hers.commit(TIDES)
  const send = () =>
    ana.send('Tides to bo', { folder: hers.folder, nextSteps: ['Fill `tides.ts`'] })
  async function pickUp() {
    await bo.fetch()
    return bo.call('team.pickUp', { workspace: bo.workspace, id: ID, folder: his.folder })
  }
  return { ...team, ana, bo, hers, his, send, pickUp, commit: hers.git('rev-parse', 'HEAD') }
}

test('work on the base branch is pulled before it is called current', async () => {
  const { ana, bo, hers, his, send, pickUp, commit } = await workOnMain()
  hers.git('push', '--quiet')
  const { result } = await send()

  const { checkouts, validation } = await pickUp()

  expect(ana.memory.read(result.file)).toContain(`\n**Commit**: ${commit} on main in ferry\n`)
  expect(ana.memory.read(result.file)).not.toContain('Repo State')
  expect(checkouts).toMatchObject([{ message: 'on main, brought up to date', missing: null }])
  expect(his.git('rev-parse', 'HEAD')).toBe(commit)
  expect(validation).toMatchObject({ status: 'current', base: { commit, source: 'stated' } })
  expect((await bo.baton('show', ID)).stdout).toMatch(/NEXT STEPS.*\n│ {2}1\. Fill `tides\.ts`/)
})

test('a commit that was never pushed is named, to sender, receiver and agent', async () => {
  const { bo, his, send, pickUp, commit } = await workOnMain()
  const lacks = `ferry lacks ${commit.slice(0, 7)}, the commit that Ana Ruiz was at. It is not on origin/main`

  expect((await send()).notes).toEqual(['ferry has unpushed commits.'])
  const { checkouts, validation, resume } = await pickUp()

  expect([checkouts[0]?.missing, validation]).toEqual([expect.stringContaining(lacks), null])
  expect(resume.prompt).toContain(lacks)
  const checked = await bo.call('validation.get', { target: { folder: his.folder } })
  expect(checked).toMatchObject({ base: { commit, relation: 'missing' } })
  expect(checked.status).not.toBe('current')
  await bo.call('projects.add', { path: his.folder })
  expect((await bo.baton('pick-up', ID, '--yes')).stdout).toContain(`⚠ ${lacks}`)
})

test('a tree that cannot be updated is told what it lacks, and where that is', async () => {
  const { code, hers, his, send, pickUp } = await workOnMain()
  hers.git('push', '--quiet')
  hers.write({ 'half.ts': 'half' })
  await send()
  his.write({ 'README.md': 'Mine' })

  renameSync(code.folder, `${code.folder}.away`)
  expect((await pickUp()).checkouts[0]?.missing).toContain('could not be fetched from origin')
  renameSync(`${code.folder}.away`, code.folder)
  const { checkouts, validation } = await pickUp()

  expect(checkouts[0]?.missing).toMatch(/It is on origin\/main\. Ana Ruiz had uncommitted changes/)
  expect([validation, his.read('README.md')]).toEqual([null, 'Mine'])
})

test('a handoff that records no commit is checked against what origin has', async () => {
  const { ana, hers, his, pickUp } = await workOnMain()
  hers.git('push', '--quiet')
  const files = handoffFiles([{ date: '2026-04-24', topic: 'Tides' }])
  const file = 'handoffs/2026-04/24-ana-tides.md'
  ana.memory.push({ ...files, [file]: files[file].replace('**To**', '**Project**: ferry\n**To**') })

  his.write({ 'README.md': 'Mine' })
  expect(await pickUp()).toMatchObject({
    checkouts: [{ missing: expect.stringContaining('lacks the latest of origin/main') }],
    validation: null,
  })

  his.git('checkout', '--quiet', '.')
  expect((await pickUp()).validation).not.toBeNull()
  expect(his.read('tides.ts')).toBe(TIDES['tides.ts'])
})

test("in a workspace each repository's commit is recorded, and only the project is switched", async () => {
  const { member } = tempTeam()
  const [ana, bo] = [member('ana'), member('bo')]
  ana.core.push({ 'plan.md': 'Plan\n' })
  ana.ferry.push(TIDES)
  for (const repo of [bo.core, bo.ferry]) repo.git('checkout', '-qb', 'mine')
  await ana.send('Tides to bo', {}, ana.ferry.folder)
  await bo.fetch()
  const input = { workspace: bo.workspace, id: ID }

  expect((await bo.call('team.planPickUp', input)).map(describeCheckout)).toEqual([
    '→ ferry: check out main, leaving mine',
    '→ egregore: fetch develop, and stay on mine',
  ])
  const { checkouts, validation } = await bo.call('team.pickUp', input)

  expect([bo.ferry.branch(), bo.core.branch(), validation?.status]).toEqual([
    'main',
    'mine',
    'current',
  ])
  expect(validation?.claims.map(({ text }) => text).join()).not.toContain('Commit')
  expect(checkouts.map(({ missing }) => missing)).toEqual([
    null,
    expect.stringMatching(/^egregore lacks \w{7}.* It is on origin\/develop\.$/),
  ])
})
