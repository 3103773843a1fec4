import { renameSync } from 'node:fs'
import { expect, test } from 'vitest'
import { openArchive } from '../../../electron/core/archive/open'
import { remoteTeam } from '../../support/team/homes'
import { handoffFiles } from '../../support/team/remotes'

const ID = '2026-04-24-ana-tides'

async function handedOver() {
  const team = remoteTeam()
  const { ana, bo } = await team.anaAndBo()
  await ana.send('Tides to bo')
  await bo.fetch()
  const triage = (who: typeof bo, status: 'done' | 'read' | 'pending', note?: string) =>
    who.call('team.triage', { workspace: who.workspace, changes: [{ id: ID, status, note }] })
  async function replies() {
    await ana.fetch()
    return (await ana.call('team.listSent', {}))[0]?.replies
  }
  return { ...team, ana, bo, triage, replies }
}

test('the sender learns of Done and its note, once pushing is allowed', async () => {
  const { ana, bo, remote, triage, replies } = await handedOver()
  const before = remote.git('rev-parse', 'main')

  const { entries } = await triage(bo, 'done', 'Shipped with DB_PASSWORD=s3cr3t-Tid3s')
  await bo.push()
  expect([entries[0]?.isUntold, await replies()]).toEqual([true, []])

  await bo.allowPush()
  await bo.fetch()

  const note = 'Shipped with DB_PASSWORD=[hidden]'
  expect(await replies()).toMatchObject([{ from: 'Bo Lindqvist', status: 'done', note }])
  expect(remote.git('diff', '--name-status', before, 'main')).toMatch(
    /^A\t\.baton\/status\/2026-04\/2026-04-24-ana-tides\.\d+\.\w+\.json$/,
  )
  expect(remote.git('log', '--patch', 'main')).not.toContain('s3cr3t')
  expect(await ana.call('team.takeReplies', {})).toMatchObject([{ id: ID, replies: [{ note }] }])
  expect(await ana.call('team.takeReplies', {})).toEqual([])
  expect(bo.memory.git('status', '--porcelain')).toBe('')
})

test('the command says when the sender is not told, and shows the reply to the sender', async () => {
  const { ana, bo } = await handedOver()
  const done = ['triage', ID, '--status', 'done', '--note', 'Shipped']

  expect((await bo.baton(...done)).stderr).toContain('The sender is not told')
  expect((await bo.baton(...done, '--yes')).stderr).toBe('')

  for (const args of [['inbox'], ['sent'], ['show', ID]])
    expect((await ana.baton(...args)).stdout).toContain('Bo Lindqvist: Done — Shipped')
})

test('two machines of one person answer offline, and the later word counts everywhere', async () => {
  const { bo: desk, join, remote, triage, replies } = await handedOver()
  const laptop = await join('Bo Lindqvist', 'bo@example.com')
  await Promise.all([desk.allowPush(), laptop.allowPush()])

  renameSync(remote.folder, `${remote.folder}.away`)
  expect((await triage(desk, 'read', 'Looking')).problems).toEqual([
    expect.stringContaining('The sender has not been told yet'),
  ])
  await triage(laptop, 'done', 'Shipped')
  renameSync(`${remote.folder}.away`, remote.folder)

  for (const one of [laptop, desk]) expect((await one.fetch()).problems).toEqual([])
  expect(await replies()).toMatchObject([{ status: 'done', note: 'Shipped' }])
  expect(await desk.inbox(true)).toMatchObject([{ status: 'done', isUntold: false }])

  await triage(desk, 'pending')
  expect(await replies()).toMatchObject([{ status: 'pending', note: null }])
})

test('a note from when notes stayed on the machine is never pushed', async () => {
  const { bo, triage, replies } = await handedOver()
  await triage(bo, 'done', 'Private')
  const archive = openArchive(bo.app.places.archiveDir)
  archive.run(
    `UPDATE records SET value = json_remove(value, '$.isUntold', '$.changedMs') WHERE kind = 'team-triage'`,
  )
  archive.close()

  await bo.allowPush()

  expect(await bo.inbox(true)).toMatchObject([{ status: 'done', note: 'Private' }])
  expect(await replies()).toEqual([])
})

test('a damaged status file is named, and hides no handoff', async () => {
  const { ana, bo } = await handedOver()
  ana.memory.push({ [`.baton/status/2026-04/${ID}.1.0123456789ab.json`]: '{ "by": ' })
  await bo.fetch()

  expect(await bo.call('team.inbox', {})).toMatchObject({
    entries: [{ id: ID, status: 'pending' }],
    warnings: [{ message: expect.stringMatching(/0123456789ab\.json is not a status/) }],
  })
})

test('an open handoff stays, under Older, until it is done', async () => {
  const { ana, bo } = await remoteTeam().anaAndBo()
  ana.memory.push(
    handoffFiles([
      { date: '2026-04-10', topic: 'Just in time' },
      { date: '2026-04-09', topic: 'Fares' },
      { date: '2024-01-02', topic: 'Holidays' },
    ]),
  )

  expect((await bo.baton('inbox')).stdout).toMatch(/Just in time\n\nOlder\n[^]*Fares[^]*Holidays/)
  expect((await bo.baton('inbox', '--days', '14')).stdout).not.toContain('Fares')

  await bo.baton('triage', '2024', '--status', 'done')
  expect(await bo.inbox(true)).toMatchObject([
    { topic: 'Just in time', isOlder: false },
    { topic: 'Fares', isOlder: true, author: 'Ana Ruiz' },
    { topic: 'Holidays', status: 'done' },
  ])
})
