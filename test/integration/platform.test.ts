import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { latestTranscripts } from '../../electron/core/db/latest-files'
import { openMirror } from '../../electron/core/db/open'
import { openCore } from '../support/core'
import { writeFiles } from '../support/folders'

test('a folder that a session spelt another way has its handoff listed once', async () => {
  const core = openCore()
  const text = '# Handoff\n\n## Next steps\n- Go on\n'
  writeFiles(core.home, { 'app/HANDOFF.md': text })
  const cwd = `${core.home.replace(/^[A-Z]:/, (drive) => drive.toLowerCase())}//app`
  const file = `${cwd}/HANDOFF.md`
  core.session({ cwd }).prompt('Hand off').tool('Write', { file_path: file, content: text }).flush()
  await core.scan()

  expect(await core.call('handoffs.list', {})).toMatchObject([
    { path: path.join(core.home, 'app', 'HANDOFF.md') },
  ])
})

test('the transcripts to poll are named from their watched folder', async () => {
  const core = openCore()
  const session = core.session().prompt('Hello').flush()
  await core.scan()
  const mirror = openMirror(core.places.mirrorPath)
  onTestFinished(mirror.close)
  const { claudeDir } = core.places

  const names = latestTranscripts(mirror, claudeDir, 'projects')
  expect(names.map((name) => path.join(claudeDir, 'projects', name))).toEqual([session.path])
  expect(latestTranscripts(mirror, claudeDir, 'sessions')).toEqual([])
})
