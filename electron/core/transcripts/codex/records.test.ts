import { describe, expect, test } from 'vitest'
import { readCall } from './calls'
import { identify } from './layout'
import { readPatch } from './patch'
import { readRecord } from './records'
import { readResult } from './results'

const PATCH = '*** Begin Patch\n*** Add File: a.txt\n+one\n*** End Patch'
const ADDS = {
  type: 'edit',
  files: [{ path: 'a.txt', changes: [{ before: null, after: 'one\n' }] }],
}
const shown = (payload: object) => readRecord({ type: 'event_msg', payload }).events

test.each([
  ['sessions/2026/05/01/rollout-2026-05-01T10-00-00-ab-cd.jsonl', 'ab-cd'],
  ['sessions/2026/05/01/rollout-2026-05-01T10-00-00-ab-cd_ef.jsonl.zst', 'ab-cd'],
  ['archived_sessions/rollout-2026-05-01T10-00-00-ab-cd.jsonl', 'ab-cd'],
  ['sessions/2026/05/01/rollout-2026-05-01T10-00-00-ab-cd.jsonl.tmp', undefined],
  ['log/rollout-2026-05-01T10-00-00-ab-cd.jsonl', undefined],
])('%s belongs to the thread %s', (file, id) => {
  expect(identify(file)?.sessionId).toBe(id)
})

test('a patch can change, move, delete and rewrite files', () => {
  const lines = [
    ...[
      '*** Begin Patch',
      '*** Update File: a.ts',
      '*** Move to: b.ts',
      '@@ class A',
      ' only context',
    ],
    ...['@@', ' keep', '', '-old', '+new', '*** End of File', '*** Delete File: c.ts'],
    ...['*** Delete File: d.ts', '*** Add File: d.ts', '+*** Delete File: text', '*** End Patch'],
  ]
  expect(readPatch(lines.join('\r\n'))).toMatchObject([
    {
      path: 'b.ts',
      movedFrom: 'a.ts',
      changes: [{ before: 'keep\n\nold\n', after: 'keep\n\nnew\n' }],
    },
    { path: 'c.ts', isDeleted: true },
    { path: 'd.ts', changes: [{ before: null, after: '*** Delete File: text\n' }] },
  ])
})

test.each([
  ['shell', { command: ['bash', '-lc', 'npm test'] }, { type: 'command', command: 'npm test' }],
  ['shell_command', { command: 'ls', workdir: '/a' }, { command: 'ls', folder: '/a' }],
  ['shell', { command: ['apply_patch', PATCH] }, ADDS],
  [
    'exec_command',
    { cmd: `cd sub && apply_patch <<'E'\n${PATCH}\nE` },
    { files: [{ path: 'sub/a.txt' }] },
  ],
  ['exec_command', { cmd: `echo '${PATCH}'` }, { type: 'command' }],
])('reads a call of %s with %j', (tool, input, action) => {
  expect(readCall('c', tool, input).action).toMatchObject(action)
})

describe('a script', () => {
  const call = (input: string) => readCall('c', 'exec', { input })

  test.each([
    `await tools.apply_patch(${JSON.stringify(PATCH)})`,
    `const patch = String.raw\`${PATCH}\`; text(await tools.apply_patch(patch))`,
    `return tools.apply_patch(${JSON.stringify(PATCH.split('\n'))}.join('\\n'))`,
    `const name = 'a' + '.txt'; tools['apply_patch'](\`${PATCH.replace('a.txt', '${name}')}\`)`,
  ])('gives up its patch: %j', (script) => {
    expect(call(script).action).toMatchObject(ADDS)
  })

  test('can both edit and run', () => {
    const script = `await tools.apply_patch(\`${PATCH}\`); await tools.exec_command({ cmd: 'make' })`
    expect(call(script)).toMatchObject({ action: ADDS, furtherActions: [{ command: 'make' }] })
  })

  const doubling = Array.from({ length: 60 }, (_, at) => `const a${at + 1} = a${at} + a${at};`)
  test.each([
    ['does not parse', 'tools.exec_command({'],
    ['computes its command', 'tools.exec_command({ cmd: pick() })'],
    ['is nested too deeply', '('.repeat(1_000_000)],
    ['doubles a text', `const a0 = 'x'; ${doubling.join('')} tools.exec_command({ cmd: a60 })`],
  ])('that %s is not guessed at', (_name, script) => {
    expect(call(script).action).toEqual({ type: 'other' })
  })
})

test.each([
  [
    'Chunk ID: a\nProcess exited with code 2\nOutput:\nno',
    { isError: true, text: 'Exit code 2\nno' },
  ],
  ['Exit code: 0\nWall time: 1 seconds\nOutput:\nExit code: 1', { isError: false }],
  [
    'Command: echo "\nOutput:"\nChunk ID: a\nProcess exited with code 1\nOutput:\n',
    { isError: true },
  ],
  ['{"output":"no","metadata":{"exit_code":1}}', { isError: true, text: 'Exit code 1\nno' }],
  ['Chunk ID: a\nProcess running with session ID 7\nOutput:\n', { process: 'session 7' }],
  ['apply_patch verification failed: Failed to find expected lines', { isError: true }],
  ['patch rejected by user', { stop: 'refused' }],
  ['Wall time: 3.0 seconds\naborted by user', { stop: 'refused' }],
  ['Script failed\nOutput:\nScript error:\napproval policy is Never', { stop: 'skipped' }],
  ['Script completed\nOutput:\n{"exit_code":1}', { isError: false, innerExit: 'failed' }],
  ['Plan updated', { isError: false }],
])('reads the result %j', (output, result) => {
  expect(readResult('c', output)).toMatchObject(result)
})

test('a prompt is what the user typed, without what an editor adds', () => {
  const message =
    '# Context from my IDE setup:\n\n## Open tabs:\n- a.ts\n\n## My request for Codex:\nFix it\n'
  expect(shown({ type: 'user_message', message })).toMatchObject([
    { topic: 'context' },
    { text: 'Fix it' },
  ])
  expect(shown({ type: 'user_message', message: '<environment_context>…' })).toEqual([])
})

test('a reply names files once, and holds no orders to the app', () => {
  const message =
    'See [a.ts](/code/a.ts:3) and [docs](https://example.com).\n\n::git-push{cwd="/code"}'
  expect(shown({ type: 'agent_message', message })).toMatchObject([
    { text: 'See `a.ts` and [docs](https://example.com).' },
  ])
})

test('reads the bare records of the first versions', () => {
  const said = (text: string) => readRecord({ type: 'message', role: 'user', content: [{ text }] })
  expect(said('<environment_context><cwd>/a</cwd>')).toMatchObject({ cwd: '/a', events: [] })
  expect(said('Fix it').events).toMatchObject([{ kind: 'prompt', text: 'Fix it' }])
})

test('a reported change is read from its diff', () => {
  const unified_diff =
    '--- a\n+++ b\n@@ -1,2 +1,2 @@\n keep\n-old\n\\ No newline at end of file\n+new\n'
  const changes = {
    '/a.ts': { type: 'update', unified_diff, move_path: '/b.ts' },
    '/c.ts': { type: 'delete' },
  }
  const item = { type: 'FileChange', id: 'exec-1', status: 'declined', changes }

  expect(shown({ type: 'item_completed', item })).toMatchObject([
    {
      action: {
        files: [
          {
            path: '/b.ts',
            movedFrom: '/a.ts',
            changes: [{ before: 'keep\nold\n', after: 'keep\nnew\n' }],
          },
          { path: '/c.ts', isDeleted: true },
        ],
      },
    },
    { isError: true, stop: 'refused' },
  ])
})
