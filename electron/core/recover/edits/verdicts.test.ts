import { chmodSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { sessionAtWork } from '../../../../test/support/recovery'
import { pathWithin } from './paths'

const QUEUE = `export const limits = { retries: 3, timeoutMs: 500 }

export function drain(jobs) {
  console.log('draining')
  for (const job of jobs) run(job)
  return true
}
`
const REFUSAL = { text: "The user doesn't want to proceed with this tool use.", isError: true }

async function start() {
  const work = await sessionAtWork({ 'queue.js': QUEUE, 'other.py': 'x = 1\n' })
  work.session.prompt('Make the queue retry')
  const attempt = (before: string, after: string) =>
    work.session.tool('Edit', {
      file_path: work.repo.path('queue.js'),
      old_string: before,
      new_string: after,
    })
  const verdicts = async () => (await work.examined()).edits.map(({ verdict }) => verdict)
  return { ...work, attempt, verdicts }
}

test('one file can hold a committed and an uncommitted edit', async () => {
  const { edit, commit, examined } = await start()
  edit('queue.js', 'retries: 3', 'retries: 5')
  const sha = await commit()
  edit('queue.js', 'timeoutMs: 500', 'timeoutMs: 900')
  expect((await examined()).edits).toMatchObject([
    { path: 'queue.js', verdict: 'committed', commit: sha },
    { path: 'queue.js', verdict: 'uncommitted', commit: null },
  ])
})

test.each([true, false])(
  'a chain of edits is followed (original recorded: %s)',
  async (isOriginalRecorded) => {
    const { write, edit, verdicts } = await start()
    write('delay.js', 'export function delay(attempt) {\n  return attempt * 100\n}\n')
    edit('delay.js', 'attempt * 100', '2 ** attempt', { isOriginalRecorded })
    edit('queue.js', 'retries: 3', 'retries: 5', { isOriginalRecorded })
    edit('queue.js', 'retries: 5', 'retries: 50', { isOriginalRecorded })
    edit('queue.js', 'run(job)', 'run(job, limits)', { isOriginalRecorded })
    edit('queue.js', 'limits)', 'limits, delay)', { isOriginalRecorded })
    expect(await verdicts()).toEqual([
      'uncommitted',
      'uncommitted',
      'reverted',
      'uncommitted',
      'uncommitted',
      'uncommitted',
    ])
  },
)

test('a line that was added and taken out again is not called committed', async () => {
  const { edit, verdicts } = await start()
  edit('queue.js', 'retries: 3', 'retries: 5')
  edit('queue.js', '  return true', '  debugger\n  return true')
  edit('queue.js', '  debugger\n', '')
  expect(await verdicts()).toEqual(['uncommitted', 'reverted', 'uncommitted'])
})

test('a formatter changes no verdict', async () => {
  const { edit, repo, read, verdicts } = await start()
  edit('queue.js', 'run(job)', "run(job, {name: 'drain', onError: e => report(e)})")
  const formatted = 'run(job, {\n    name: "drain",\n    onError: (e) => report(e),\n  });'
  repo.write({
    'queue.js': read('queue.js')!
      .replace(/run\(job.*/, formatted)
      .replaceAll('\n', '\r\n'),
  })
  expect(await verdicts()).toEqual(['uncommitted'])
})

test('edits, deletions and new files that were undone are reverted', async () => {
  const { edit, write, repo, verdicts } = await start()
  edit('queue.js', 'return true', 'return false')
  edit('queue.js', "  console.log('draining')\n", '')
  edit('queue.js', 'export function', '// Empties the queue.\nexport function')
  write('other.py', 'x = 1\ny = 2\n')
  write('scratch.js', 'probe()\n')
  repo.raw('checkout', '.')
  repo.write({ 'scratch.js': null })
  expect(await verdicts()).toEqual(Array(5).fill('reverted'))
})

test('text that someone rewrote has changed since', async () => {
  const { edit, commit, repo, read, verdicts } = await start()
  edit('queue.js', 'retries: 3', 'retries: 5')
  await commit()
  edit('other.py', 'x = 1', 'x = 2')
  repo.write({
    'queue.js': read('queue.js')!.replace('retries: 5', 'retries: 8'),
    'other.py': null,
  })
  expect(await verdicts()).toEqual(['changed-since', 'changed-since'])
})

test('an error is a failure, and a refusal was never applied', async () => {
  const { session, attempt, examined } = await start()
  session.edit('queue.js', 'missing', 'x', { error: 'String to replace not found in file.' })
  attempt('retries: 3', 'retries: 9').result(REFUSAL)
  expect((await examined()).edits).toMatchObject([
    { verdict: 'failed', detail: 'Failed: text not found' },
    { verdict: 'never-applied', isSuperseded: false },
  ])
})

test('the disk decides for an edit with no result', async () => {
  const { attempt, repo, verdicts } = await start()
  attempt('retries: 3', 'retries: 9')
  attempt('timeoutMs: 500', 'timeoutMs: 100')
  attempt('  return true', '  flush()\n  return true')
  repo.write({ 'queue.js': QUEUE.replace('retries: 3', 'retries: 9') })
  expect(await verdicts()).toEqual(['uncommitted', 'never-applied', 'never-applied'])
})

test('an edit that was cut off and made again counts once', async () => {
  const { attempt, edit, verdicts } = await start()
  attempt('retries: 3', 'retries: 9')
  edit('queue.js', 'retries: 3', 'retries: 9')
  expect(await verdicts()).toEqual(['never-applied', 'uncommitted'])
})

test('nothing is claimed about a folder that is gone, or an empty mount point', async () => {
  const { edit, repo, verdicts } = await start()
  edit('queue.js', 'retries: 3', 'retries: 5')
  rmSync(repo.folder, { recursive: true })
  expect(await verdicts()).toEqual(['unknown'])
  mkdirSync(repo.folder)
  expect(await verdicts()).toEqual(['unknown'])
})

test('work in a stash or on another branch is found there', async () => {
  const { edit, write, commit, repo, examined, recover } = await start()
  repo.raw('branch', 'release')
  edit('queue.js', 'retries: 3', 'retries: 5')
  await commit()
  write('delay.js', 'export const delayMs = 20\n')
  repo.raw('stash', '--include-untracked')
  repo.raw('checkout', 'release')
  expect((await examined()).edits).toMatchObject([
    {
      verdict: 'committed',
      isOnDisk: false,
      detail: 'Committed on main, which is not checked out',
    },
    { verdict: 'reverted', detail: 'In the latest stash' },
  ])
  expect((await recover()).prompt).not.toContain('do not redo')
})

test('a file is followed to its new name', async () => {
  const { edit, write, commit, repo, examined } = await start()
  edit('queue.js', 'retries: 3', 'retries: 5')
  repo.raw('mv', 'queue.js', 'jobs.js')
  await commit()
  write('delay.js', 'export const delayFor = (attempt) => 2 ** attempt * 20\n')
  renameSync(repo.path('delay.js'), repo.path('backoff.js'))
  const { edits, otherChanges } = await examined()
  expect(edits.map(({ detail }) => detail)).toEqual([
    'Committed, now in jobs.js',
    'On disk, uncommitted, now in backoff.js',
  ])
  expect(otherChanges).toEqual([])
})

test('other changes are listed apart, without line endings and modes', async () => {
  const { session, repo, examined } = await start()
  session.bash('uv python pin 3.12 --file .python-version', '')
  repo.write({ 'queue.js': QUEUE.replaceAll('\n', '\r\n'), '.python-version': '3.12', 'b.txt': '' })
  chmodSync(repo.path('other.py'), 0o755)
  expect((await examined()).otherChanges).toEqual([
    {
      path: '.python-version',
      state: 'untracked',
      command: 'uv python pin 3.12 --file .python-version',
    },
    { path: 'b.txt', state: 'untracked', command: null },
  ])
})

test.each([
  ['utf16le', '\ufeff'],
  ['latin1', ''],
] as const)('an edit is found in a file saved as %s', async (encoding, mark) => {
  const { edit, repo, read, verdicts } = await start()
  edit('queue.js', 'draining', 'déjà vidé')
  writeFileSync(repo.path('queue.js'), mark + read('queue.js'), encoding)
  expect(await verdicts()).toEqual(['uncommitted'])
})

test('recorded paths of another system are placed in their folder', () => {
  expect(pathWithin('E:\\code\\app', 'e:\\code\\app\\src\\a.ts')).toBe('src/a.ts')
  expect(pathWithin('E:\\code\\app', 'C:\\code\\app\\a.ts')).toBeNull()
  expect(pathWithin('/code/app', '/code/app/../app-2/a.ts')).toBeNull()
})
