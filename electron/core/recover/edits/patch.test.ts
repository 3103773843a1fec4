import { writeFileSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder } from '../../../../test/support/folders'
import { sessionAtWork } from '../../../../test/support/recovery'
import { makePatch, type WantedEdits } from './patch'

const QUEUE = `const retries = 3

export function drain(jobs) {
  for (const job of jobs) run(job)
  return true
}
`

async function start(queue = QUEUE) {
  const work = await sessionAtWork({ 'queue.js': queue })
  const { session, repo, examined } = work
  session.prompt('Make the queue retry')
  return {
    ...work,
    attempt: (before: string, after: string) =>
      session.tool('Edit', {
        file_path: repo.path('queue.js'),
        old_string: before,
        new_string: after,
      }),
    async apply(wanted: WantedEdits) {
      const patch = makePatch(await examined(), wanted)!
      expect(patch.applies).toBe(true)
      const file = path.join(tempFolder(), 'edit.patch')
      writeFileSync(file, patch.text)
      repo.raw('apply', file)
      return patch
    },
  }
}

test.each(['\n', '\r\n'])(
  'git applies the patch of an edit that is not on disk (%j)',
  async (end) => {
    const { session, attempt, repo, read, apply } = await start(QUEUE.replaceAll('\n', end))
    attempt('run(job)\n  return true', 'run(job)\n  return jobs.length').refuse()
    const refused = repo.path('new dir/é.js')
    session.tool('Write', { file_path: refused, content: 'no final newline' })
    await apply({ toolUseId: session.lastToolUseId })
    expect(read('new dir/é.js')).toBe('no final newline')
    attempt('run(job)\n  return true', 'run(job)\n  return 1').refuse()
    await apply({ toolUseId: session.lastToolUseId })
    expect(read('queue.js')).toBe(QUEUE.replace('true', '1').replaceAll('\n', end))
  },
)

test('git applies the patch of a file that has a byte-order mark', async () => {
  const { attempt, read, apply } = await start(`\ufeff${QUEUE}`)
  attempt('retries = 3', 'retries = 5')
  await apply({ path: 'queue.js' })
  expect(read('queue.js')).toBe(`\ufeff${QUEUE.replace('3', '5')}`)
})

test('the patch of an applied edit has its place in the file', async () => {
  const { edit, session, examined } = await start()
  edit('queue.js', 'return true', 'return false')
  const { text } = makePatch(await examined(), { toolUseId: session.lastToolUseId })!
  expect(text).toContain('@@ -2,5 +2,5 @@\n \n export function drain')
  expect(text).toContain('-  return true\n+  return false\n }\n')
})

test('one patch restores edits that build on each other, and not what the user refused', async () => {
  const { edit, attempt, repo, read, apply } = await start()
  edit('queue.js', 'retries = 3', 'retries = 5')
  edit('queue.js', 'retries = 5', 'retries = 50')
  attempt('jobs) {', 'jobs = []) {').refuse()
  attempt('  return true', '  flush()\n  debugger\n  return true')
  edit('queue.js', '  return true', '  flush()\n  debugger\n  return true')
  edit('queue.js', '  debugger\n', '', { isOriginalRecorded: false })
  const finished = read('queue.js')
  repo.raw('checkout', '.')
  expect(await apply({ path: 'queue.js' })).toMatchObject({ leftOutCount: 0 })
  expect(read('queue.js')).toBe(finished)
})

test('a file that was deleted comes back with its later edits and appended lines', async () => {
  const { write, edit, session, repo, read, apply } = await start()
  write('delay.js', 'export const delayMs = 20\n')
  edit('delay.js', '20', '40')
  session.bash("echo 'export const jitter = true' >> delay.js", '')
  repo.write({ 'delay.js': null })
  expect(await apply({ path: 'delay.js' })).toMatchObject({ editCount: 3 })
  expect(read('delay.js')).toBe('export const delayMs = 40\nexport const jitter = true\n')
})

test('a file keeps its curly quotes', async () => {
  const { session, read, apply } = await start('// It’s “slow”.\n// Say “hi”.\n')
  session
    .edit('queue.js', 'It\'s "slow"', 'It\'s "fast", isn\'t it')
    .edit('queue.js', '"hi"', '"bye"')
  await apply({ path: 'queue.js' })
  expect(read('queue.js')).toBe('// It’s “fast”, isn’t it.\n// Say “bye”.\n')
})

test('an edit whose place is gone is counted, and the rest is restored', async () => {
  const { edit, repo, read, apply } = await start()
  edit('queue.js', 'const retries = 3', 'const attempts = 5')
  edit('queue.js', 'return true', 'return false')
  repo.write({ 'queue.js': QUEUE.replace('const retries = 3', '// No limit') })
  expect(await apply({ path: 'queue.js' })).toMatchObject({ editCount: 1, leftOutCount: 1 })
  expect(read('queue.js')).toContain('return false')
})
