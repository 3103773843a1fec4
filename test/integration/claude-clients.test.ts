import { cpSync, mkdirSync, renameSync, rmSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { transcriptFolderName } from '../../electron/core/transcripts/claude/layout'
import { batonJson } from '../support/baton'
import { openCore } from '../support/core'
import { tempRepo } from '../support/repo'

async function listed(core: ReturnType<typeof openCore>) {
  await core.scan()
  return core.call('sessions.list', {})
}

test('a session that was typed into an editor and broke off needs recovery', async () => {
  const core = openCore()
  const typed = { promptSource: 'sdk', entrypoint: 'claude-vscode', message: { content: 'Fix it' } }
  core
    .session()
    .record({ type: 'user', ...typed })
    .bash('make')
    .flush()

  expect(await listed(core)).toMatchObject([{ ending: 'cut-off', needsRecovery: true }])
})

test('a session that moved belongs to its new project, also for a first look at only that', async () => {
  const core = openCore()
  const { folder } = await tempRepo()
  const session = core
    .session()
    .prompt('Where is it?')
    .raw({ type: 'relocated', relocatedCwd: folder })
  const moved = path.join(
    session.path,
    '../..',
    transcriptFolderName(folder),
    path.basename(session.path),
  )
  mkdirSync(path.dirname(moved), { recursive: true })
  renameSync(session.flush().path, moved)

  expect(await batonJson(core.home, ['sessions', '--project', folder])).toMatchObject([
    { cwd: folder, project: folder },
  ])
})

test('a session that went on in the background was not cut off, and names its successor', async () => {
  const core = openCore()
  const session = core.session().prompt('Reindex').bash('make')
  session.raw({ type: 'continued-in', continuedInSessionId: 'next' }).flush()

  expect(await listed(core)).toMatchObject([{ ending: 'finished', needsRecovery: false }])
  await expect(batonJson(core.home, ['open', session.sessionId])).rejects.toThrow('went on as next')
})

test('a transcript that was set aside stands for its session only when no other does', async () => {
  const core = openCore()
  await core.call('settings.update', { keepCopies: false })
  const session = core.session().prompt('Ring the bells').flush()
  const aside = session.path.replace('.jsonl', '.orphaned-1790000000000-ab12.jsonl')
  cpSync(session.path, aside)
  session.reply('Rung.').endTurn().flush()
  expect(await listed(core)).toMatchObject([{ id: session.sessionId, ending: 'finished' }])

  rmSync(session.path)
  expect(await listed(core)).toMatchObject([{ id: session.sessionId, transcriptPath: aside }])
})

test('a local Cowork session is found in the desktop app’s folder', async () => {
  const core = openCore()
  const inApp = 'Claude/local-agent-mode-sessions/account/org/local_1/.claude'
  const claudeDir = path.join(core.places.appDataDir, inApp)
  core.session({ claudeDir, cwd: '/sessions/heron' }).prompt('Total the rents').flush()

  expect(await listed(core)).toMatchObject([{ title: 'Total the rents' }])
})

test('the doctor counts unknown record types, with the version that wrote them', async () => {
  const core = openCore()
  const formats = async () => {
    await core.scan()
    return (await core.call('doctor.report', {})).checks.find(({ name }) => name === 'Formats')
  }
  const session = core.session().prompt('Go').bash('ls', 'a').reply('Done.').endTurn().flush()
  expect(await formats()).toMatchObject({ status: 'ok' })

  session.record({ type: 'hologram', version: '9.0.0' }).raw({ type: 'hologram' }).flush()
  core
    .rollout()
    .prompt('Go')
    .event('item_completed', { item: { type: 'Song' } })
    .flush()
  const check = await formats()
  expect(check?.status).toBe('warning')
  expect(check?.detail).toContain('hologram (2, Claude Code 9.0.0)')
  expect(check?.detail).toContain('event_msg/item_completed/Song (1, Codex 0.142.2)')
})
