import { renameSync, utimesSync } from 'node:fs'
import { expect, test } from 'vitest'
import { sessionAtWork } from '../../../../test/support/recovery'

const FILES = { 'a.js': 'const limit = 3\n', 'lib/b.js': 'run()\n' }

async function start() {
  const work = await sessionAtWork(FILES)
  const { session, repo, examined } = work
  session.prompt('Tidy up')
  const stamp = (file: string, atMs: number) =>
    utimesSync(repo.path(file), atMs / 1000, atMs / 1000)
  for (const file of Object.keys(FILES)) stamp(file, session.nowMs - 60_000)
  return {
    ...work,
    /** Records a command, and gives the files what it would have left. */
    ran(command: string, files: Record<string, string | null>, exitCode = 0) {
      repo.write(files)
      for (const [file, text] of Object.entries(files)) if (text) stamp(file, session.nowMs)
      session.bash(command, '', { exitCode }).remark('Next.')
    },
    verdicts: async () => (await examined()).edits.map(({ path, verdict }) => `${path} ${verdict}`),
  }
}

test("a command's edit stands in its place among the others, under the command's id", async () => {
  const { edit, ran, session, examined } = await start()
  edit('a.js', 'const', 'let')
  ran("cd lib && sed -i 's/run/walk/' b.js", { 'lib/b.js': 'walk()\n' })
  const toolUseId = session.lastToolUseId
  edit('a.js', '3', '4')
  const { edits, log, otherChanges } = await examined()
  expect(edits[1]).toMatchObject({ toolUseId, path: 'lib/b.js', detail: 'On disk, uncommitted' })
  expect(log.edits.map(({ callId }) => callId)).toEqual(edits.map((one) => one.toolUseId))
  expect(otherChanges).toEqual([])
})

test('text that a command spells out is looked for', async () => {
  const { ran, repo, commit, verdicts } = await start()
  ran("cat > c.js <<'END'\nstop()\nEND", { 'c.js': 'stop()\n' })
  await commit()
  ran("sed -i 's/3/5/' a.js", { 'a.js': 'const limit = 5\n' })
  repo.write({ 'a.js': 'const limit = 3\n// Changed by hand\n' })
  expect(await verdicts()).toEqual(['c.js committed', 'a.js reverted'])
})

test('other text is judged by git and file times, and the verdict says so', async () => {
  const { ran, repo, commit, examined } = await start()
  ran('node generate.js > c.js', { 'c.js': 'one\n' })
  const sha = await commit()
  ran('cp c.js lib', { 'lib/c.js': 'one\n' })
  ran("sed -i '1d' a.js", { 'a.js': '\n' })
  repo.raw('checkout', 'a.js')
  ran("sed -i 's/absent/x/' lib/b.js", { 'lib/b.js': FILES['lib/b.js'] })
  const basis = ', going by git and file times'
  expect((await examined()).edits).toMatchObject([
    { verdict: 'committed', detail: `Committed in ${sha.slice(0, 7)}${basis}` },
    { path: 'lib/c.js', verdict: 'uncommitted', detail: `On disk, uncommitted${basis}` },
    { verdict: 'reverted', isSuperseded: false, isLost: false },
    { verdict: 'reverted', isSuperseded: true },
  ])
})

test('the disk decides how far a command got that failed, and a refused one wrote nothing', async () => {
  const { ran, session, verdicts } = await start()
  ran("sed -i '1d' a.js && npm test && sed -i '1d' lib/b.js", { 'a.js': '\n' }, 1)
  session.bash('rm lib/b.js').refuse()
  expect(await verdicts()).toEqual([
    'a.js uncommitted',
    'lib/b.js never-applied',
    'lib/b.js never-applied',
  ])
})

test('a move and a deletion explain what git shows', async () => {
  const { edit, ran, repo, examined } = await start()
  edit('a.js', '3', '4')
  renameSync(repo.path('a.js'), repo.path('lib/a.js'))
  ran('mv a.js lib/ && rm lib/b.js', { 'lib/b.js': null })
  expect(await examined()).toMatchObject({
    edits: [
      { path: 'a.js', detail: 'On disk, uncommitted, now in lib/a.js' },
      { path: 'lib/a.js', verdict: 'uncommitted' },
      { path: 'lib/b.js', detail: 'Deleted, uncommitted' },
    ],
    otherChanges: [],
  })
})

test('scratch files, folders and files outside the worktree get no verdict', async () => {
  const { ran, verdicts } = await start()
  ran('echo x > /tmp/probe.js; echo x > ../probe.js; cp -r lib copy', { 'copy/b.js': 'run()\n' })
  ran('echo x > probe.js; echo x > tmp/one.js; rm -rf probe.js tmp dist', {})
  ran('sort a.js > a.tmp && mv a.tmp a.js', { 'a.js': 'sorted\n' })
  expect(await verdicts()).toEqual(['a.js uncommitted'])
})
