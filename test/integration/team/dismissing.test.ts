import { readFileSync, renameSync } from 'node:fs'
import { expect, test } from 'vitest'
import { openArchive } from '../../../electron/core/archive/open'
import { remoteTeam } from '../../support/team/homes'
import type { Folder } from '../../support/team/remotes'

/** Every message, name and content that the remote has ever had. */
const wholeHistory = (remote: Folder) => remote.git('log', '--all', '--patch')

async function whileOffline<Result>({ folder }: Folder, work: () => Promise<Result>) {
  renameSync(folder, `${folder}.away`)
  return work().finally(() => renameSync(`${folder}.away`, folder))
}

test('a dismissed handoff leaves no trace in a later push, and can still be sent', async () => {
  const { remote, anaAndBo } = remoteTeam()
  const { ana, bo } = await anaAndBo()
  const { workspace } = ana
  const { id } = await whileOffline(remote, async () => {
    const regretted = await ana.send('Salaries to bo')
    await ana.send('Fares to bo')
    return regretted
  })

  const { stdout } = await ana.baton('dismiss', id)
  await ana.send('Tides to bo')

  expect(stdout).toMatch(/^Dismissed\. It will not be pushed\.\nIts text stays in .*salaries/)
  expect(wholeHistory(remote)).not.toMatch(/salaries/i)
  expect((await bo.inbox()).map(({ topic }) => topic)).toEqual(['Tides', 'Fares'])
  expect(ana.memory.git('status', '--porcelain')).toBe('')
  const { result } = await ana.call('team.sent', { workspace, id })
  expect(readFileSync(result.absFile, 'utf8')).toContain('# Handoff: Salaries')

  await ana.call('team.deliver', { workspace, id, mayPush: true })
  expect((await bo.inbox()).map(({ topic }) => topic)).toEqual(['Salaries', 'Tides', 'Fares'])
})

test('one that was never committed escapes `git add -A`, and Undo brings it back', async () => {
  const { remote, anaAndBo } = remoteTeam()
  const { ana } = await anaAndBo()
  const { workspace } = ana
  const { id } = await ana.send('Salaries to bo', { mayPush: false })

  await ana.call('team.dismiss', { workspace, id })
  ana.memory.push({ 'notes.md': 'By hand\n' })

  expect(wholeHistory(remote)).not.toMatch(/salaries/i)
  expect(await ana.call('team.listSent', {})).toEqual([])
  await ana.call('team.undoDismissal', { workspace, id })
  expect(await ana.call('team.unsent', {})).toMatchObject([{ id, state: 'unsent' }])
  expect(ana.memory.read('handoffs/index.md')).toContain('Salaries')
})

test("it is taken out of a commit by hand, also below a merge of the team's", async () => {
  const { remote, anaAndBo } = remoteTeam()
  const { ana, bo } = await anaAndBo()
  const { id } = await ana.send('Salaries to bo', { mayPush: false })
  ana.memory.commit({ 'notes.md': 'Mine\n' }, 'My notes')
  await bo.fetch()
  bo.memory.push({ 'his.md': 'His\n' })
  ana.memory.git('pull', '--quiet', '--no-rebase', '--no-edit')

  await ana.call('team.dismiss', { workspace: ana.workspace, id })
  await ana.push()

  expect(wholeHistory(remote)).not.toMatch(/salaries/i)
  expect(remote.git('show', 'main:notes.md', 'main:his.md')).toBe('Mine\nHis')
})

test('a dismissal that only left a mark, as release 1 did, holds at the next push', async () => {
  const { remote, anaAndBo } = remoteTeam()
  const { ana, bo } = await anaAndBo()
  await whileOffline(remote, () => ana.send('Salaries to bo'))
  const archive = openArchive(ana.app.places.archiveDir)
  archive.run(`UPDATE records SET value = json_remove(json_set(value, '$.isDismissed', json('true'),
    '$.savedMs', 0), '$.isWithdrawn', '$.card.commits', '$.card.nextSteps') WHERE kind = 'team-delivery'`)
  archive.close()

  await ana.send('Tides to bo')

  expect(wholeHistory(remote)).not.toMatch(/salaries/i)
  expect(await bo.inbox()).toMatchObject([{ topic: 'Tides' }])
})

test('one that was pushed by hand meanwhile is not called withdrawn', async () => {
  const { remote, anaAndBo } = remoteTeam()
  const { ana, bo } = await anaAndBo()
  const { id } = await whileOffline(remote, () => ana.send('Tides to bo'))
  ana.memory.git('push', '--quiet')

  expect((await ana.baton('dismiss', id)).stdout).toBe('Dismissed. The team has it already.\n')
  await ana.push()
  expect(await bo.inbox()).toMatchObject([{ id }])
})
