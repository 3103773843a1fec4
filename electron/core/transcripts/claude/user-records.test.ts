import { describe, expect, test } from 'vitest'
import { bytesInMemory } from '../../system/byte-source'
import type { TranscriptEvent } from '../events'
import { readMessages } from '../messages'
import { claude } from '.'

const user = (content: unknown, marks: object = {}) => ({
  type: 'user',
  message: { content },
  ...marks,
})
const queue = (operation: string, content?: string, marks: object = {}) => ({
  type: 'queue-operation',
  operation,
  content,
  ...marks,
})
const attached = (prompt: string, marks: object = {}) => ({
  type: 'attachment',
  attachment: { type: 'queued_command', prompt, ...marks },
})

const describeEvent = (event: TranscriptEvent): string => {
  if (event.kind === 'prompt') return `${event.delivery}: ${event.text}`
  return event.kind === 'notice' ? `${event.topic}: ${event.text}` : event.kind
}

async function read(...records: object[]): Promise<string[]> {
  const events = new Map<number, TranscriptEvent>()
  const lines = records.map((record) => `${JSON.stringify(record)}\n`).join('')
  const { promptCount } = await readMessages(claude, bytesInMemory(Buffer.from(lines)), {
    message: ({ seq, event }) => events.set(seq, event),
    withdraw: (seq) => events.delete(seq),
  })
  expect(promptCount).toBe([...events.values()].filter(({ kind }) => kind === 'prompt').length)
  return [...events.values()].map(describeEvent)
}

describe('wrappers', () => {
  test.each([
    [
      '\n<system_instruction>a</system_instruction>\n\n<system-instruction>b</system-instruction>\nGo',
      [
        'context: <system_instruction>a</system_instruction>\n\n<system-instruction>b</system-instruction>',
        'typed: Go',
      ],
    ],
    [
      '<host v="2"><host>a</host></host> Go',
      ['context: <host v="2"><host>a</host></host>', 'typed: Go'],
    ],
    ['Go\n<open_tabs>a.ts</open_tabs>', ['context: <open_tabs>a.ts</open_tabs>', 'typed: Go']],
    ['<heartbeat>Never push</heartbeat>\n', ['context: <heartbeat>Never push</heartbeat>']],
    [
      '<x_y>a</x_y><command-name>/clear</command-name>',
      ['context: <x_y>a</x_y>', 'command: /clear'],
    ],
    ['<dialog> does not close', ['typed: <dialog> does not close']],
    ['Use this:\n<div>a</div>', ['typed: Use this:\n<div>a</div>']],
  ])('%j', async (text, events) => {
    expect(await read(user(text))).toEqual(events)
  })

  test('pasted passages stay in the text, and are named', () => {
    const paste = (id: number, text: string) =>
      `<pasted_content id="${id}">\n${text}\n</pasted_content id="${id}">`
    const [event] = claude.read(
      user(`${paste(1, '<a_b>x</a_b>')}\nwhy?\n${paste(2, 'Never')}`),
    ).events

    expect(event).toMatchObject({
      text: '<a_b>x</a_b>\n\nwhy?\n\nNever',
      pasted: ['<a_b>x</a_b>', 'Never'],
    })
  })
})

describe('who wrote a message', () => {
  const relayed = 'A colleague wrote:\n<peer-note from="lexer">Never format</peer-note>'

  test.each([
    [{ promptSource: 'sdk', entrypoint: 'claude-vscode' }, 'Go', 'typed: Go'],
    [{ promptSource: 'sdk', entrypoint: 'sdk-ts', origin: { kind: 'human' } }, 'Go', 'typed: Go'],
    [{ promptSource: 'sdk', entrypoint: 'sdk-py' }, 'Go', 'scripted: Go'],
    [{ entrypoint: 'sdk-cli', turnOrigin: 'sdk' }, 'Go', 'scripted: Go'],
    [{ origin: { kind: 'satellite' } }, 'Go', 'task: Go'],
    [{ turnOrigin: 'scheduled' }, 'Go', 'task: Go'],
    [{}, relayed, 'task: A colleague wrote:\n\nNever format'],
  ])('%j', async (marks, text, event) => {
    expect(await read(user(text, marks))).toEqual([event])
  })
})

describe('the queue', () => {
  test('a message that is recorded nowhere else is a mid-turn prompt', async () => {
    const records = [
      queue('enqueue', 'a'),
      queue('enqueue', '{"task_id":"1"}'),
      queue('enqueue', 'b'),
    ]
    const notified = queue('enqueue', '<task-notification>done</task-notification>')

    expect(await read(...records, notified, queue('remove'), queue('dequeue'), user('b'))).toEqual([
      'queued: a',
      'typed: b',
    ])
  })

  test.each([
    ['an attachment', [queue('remove'), attached('a')], ['queued: a']],
    [
      'both marks',
      [queue('remove', 'a', { reason: 'absorbed_mid_turn' }), attached('a')],
      ['absorbed: a'],
    ],
    ['lines of one record', [queue('enqueue', 'b\nc'), user('a\nb\nc')], ['typed: a\nb\nc']],
    ['a shell escape', [user('<bash-input>a</bash-input>')], ['shell: ! a']],
    ['a scheduled prompt', [user('a', { isMeta: true })], []],
    ['a return to the input box', [queue('popAll', 'a')], []],
  ])('a message that leaves it as %s counts once', async (_, later, events) => {
    expect(await read(queue('enqueue', 'a'), ...later)).toEqual(events)
  })

  test('the same words typed again later are another prompt', async () => {
    expect(await read(queue('enqueue', 'yes'), user('yes please'), user('yes'))).toEqual([
      'queued: yes',
      'typed: yes please',
      'typed: yes',
    ])
  })
})

test.each([
  ['Build it.\nNever push.', 'typed: Build it.\nNever push.'],
  ['clear', 'command: /goal clear'],
  ['', 'command: /goal'],
])('/goal %j', async (words, event) => {
  const text = `<command-name>/goal</command-name>\n<command-args>${words}</command-args>`

  expect(await read(user(text))).toEqual([event])
  expect(await read({ type: 'system', subtype: 'local_command', content: text })).toEqual([event])
})
