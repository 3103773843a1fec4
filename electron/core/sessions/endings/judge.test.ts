import { describe, expect, test } from 'vitest'
import { tempFolder } from '../../../../test/support/folders'
import { TranscriptWriter } from '../../demo/transcript-writer'
import { openFile } from '../../system/byte-source'
import { claude } from '../../transcripts/claude'
import { readMessages } from '../../transcripts/messages'
import { fateOf, type Traces } from './fate'
import { judge } from './judge'
import type { Run } from './runs'

const START_MS = Date.parse('2026-03-02T10:00:00Z')
const MINUTE_MS = 60_000

type Story = (session: TranscriptWriter) => unknown

const run = (fields: Partial<Run>): Run => ({
  pid: 7,
  sessionId: 'one',
  startedAtMs: START_MS,
  startTicks: null,
  domain: null,
  status: 'idle',
  waitingFor: null,
  state: 'killed',
  isListed: true,
  bootId: null,
  endedAtMs: START_MS + 5 * MINUTE_MS,
  shutdown: null,
  ...fields,
})
const running = (fields: Partial<Run> = {}) => run({ state: 'running', endedAtMs: null, ...fields })

async function judged(story: Story, traces: Partial<Traces> = {}, minutesLater = 10) {
  const writer = new TranscriptWriter({ claudeDir: tempFolder(), cwd: '/app', startAt: START_MS })
  story(writer.prompt('Fix the build'))
  const source = openFile(writer.flush().path)
  const { turn, endedAtMs } = await readMessages(claude, source, { message: () => undefined })
  source.close()
  const habits = { registers: true, marksExit: true }
  const fate = fateOf({
    turn,
    runs: [],
    isElsewhere: false,
    habits,
    report: null,
    exit: null,
    ...traces,
  })
  const nowMs = START_MS + minutesLater * MINUTE_MS
  return judge({ turn, subagents: () => [], fate, activeAtMs: endedAtMs ?? 0, nowMs })
}

const done: Story = (session) => session.reply('Fixed.').endTurn()
const testing: Story = (session) => session.bash('npm test')
const assistant = (content: unknown[], stop_reason: string | null = null) => ({
  type: 'assistant',
  message: { content, stop_reason },
})
const oldReply: Story = (session) => session.record(assistant([{ type: 'text', text: 'Fixed.' }]))
const NO_HABITS = { habits: { registers: false, marksExit: false } }

test.each<[string, Story, Partial<Traces>, string]>([
  ['a completed turn', done, {}, 'finished'],
  ['a last reply that does not say it is the last', oldReply, NO_HABITS, 'finished'],
  [
    'that reply from a process killed at work',
    oldReply,
    { runs: [run({ status: 'busy' })] },
    'cut-off',
  ],
  [
    'an empty last message',
    (s) => s.bash('ls', '').record(assistant([], 'end_turn')),
    {},
    'finished',
  ],
  ['a result after an interruption', (s) => s.bash('ls').interrupt().result('a'), {}, 'stopped'],
  ['a stale entry', done, { runs: [run({})] }, 'killed-idle'],
  ['a stale entry and a later exit', (s) => s.reply('Ok').exit(), { runs: [run({})] }, 'finished'],
  ['an exit, then more work', (s) => s.reply('Ok').exit().prompt('More'), {}, 'cut-off'],
  [
    'a stale entry from before the last prompt',
    (s) =>
      s
        .wait(8 * MINUTE_MS)
        .prompt('Go on')
        .reply('Ok'),
    { runs: [run({})] },
    'finished',
  ],
  ['a process gone without its exit mark', done, { runs: [run({ state: 'gone' })] }, 'killed-idle'],
  [
    'the same in a version with no mark',
    done,
    { runs: [run({ state: 'gone' })], ...NO_HABITS },
    'finished',
  ],
  [
    '/exit in a version with no mark',
    (s) => s.reply('Ok').prompt('<command-name>/exit</command-name>'),
    { runs: [run({})] },
    'finished',
  ],
  [
    'a crash in the session registry',
    done,
    { report: { hasCrashed: true, atMs: null } },
    'killed-idle',
  ],
  [
    'an error, however the process ended',
    (s) => s.apiError('billing').endTurn(),
    { runs: [run({})] },
    'api-error',
  ],
  [
    'an error that a later turn got past',
    (s) => s.apiError('overloaded').prompt('Again').reply('Ok'),
    {},
    'finished',
  ],
  [
    'a full context that was compacted',
    (s) => s.apiError('context-full').compaction('So far', 'manual'),
    {},
    'finished',
  ],
  [
    'a subagent that replies among the records of an old session',
    (s) =>
      s
        .tool('Task', {})
        .record({ ...assistant([{ type: 'text', text: 'Ok' }], 'end_turn'), isSidechain: true }),
    {},
    'cut-off',
  ],
  ['a dead entry beside a live one', testing, { runs: [run({}), running()] }, 'live'],
  [
    'a live process whose entry was swept',
    testing,
    { runs: [running({ isListed: false })] },
    'live',
  ],
])('%s', async (_name, story, traces, ending) => {
  expect((await judged(story, traces)).ending).toBe(ending)
})

test('the evidence names the command and the registry entry', async () => {
  expect(await judged(testing, { runs: [run({ status: 'busy' })] })).toMatchObject({
    label: 'Killed during npm test',
    detail:
      'It was killed while `npm test` was running. Its process is gone, though Claude Code still lists it as running.',
  })
})

test.each([NO_HABITS, { isElsewhere: true }])(
  'a process that cannot be checked is given up after 30 quiet minutes: %j',
  async (traces) => {
    expect((await judged(testing, traces, 29)).ending).toBe('unknown')
    const later = await judged(testing, traces, 31)
    expect(later.ending).toBe('cut-off')
    expect(later.detail).toContain('(uncertain)')
  },
)

describe('a live session', () => {
  test('is working however long it has been quiet', async () => {
    const { live } = await judged(testing, { runs: [running({ status: 'busy' })] }, 100_000)
    expect(live?.state).toBe('working')
  })

  test('says what it waits for', async () => {
    const runs = [running({ status: 'waiting', waitingFor: 'permission prompt' })]
    expect((await judged(testing, { runs })).detail).toContain(
      'waiting for you (permission prompt)',
    )
  })

  test('is paused until its limit resets, and then waits', async () => {
    const resetsAtMs = START_MS + 60 * MINUTE_MS
    const limited: Story = (session) => session.apiError('usage-limit', { resetsAtMs })
    expect((await judged(limited, { runs: [running()] })).live).toEqual({
      state: 'paused',
      until: '2026-03-02T11:00:00.000Z',
    })
    expect((await judged(limited, { runs: [running()] }, 61)).live?.state).toBe('waiting')
  })
})

test('a session that ended on a limit says when that resets, until it has', async () => {
  const resetsAtMs = START_MS + 60 * MINUTE_MS
  const limited: Story = (session) => session.apiError('usage-limit', { resetsAtMs })

  expect((await judged(limited)).label).toMatch(/^Usage limit, resets .*\d\d:\d\d$/)
  expect((await judged(limited, {}, 61)).label).toBe('Usage limit')
})
