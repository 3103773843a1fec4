import { mkdirSync } from 'node:fs'
import path from 'node:path'
import { TranscriptWriter } from '../../../electron/core/demo/transcript-writer'
import { statusFile } from '../../../electron/core/team/inbox/status-files'
import { egregoreTeam, handoffFiles, PEOPLE } from './remotes'

export const BRANCH = 'dev/ana/tides'
export const CLOCK = { BATON_NOW: '2026-04-24T15:00:00Z' }

const TIDES = `The winter timetable is imported up to February, but its sailings ignore the tides. The reader is written and tested; the importer does not call it yet.

## Open Threads

- [ ] Add the bank holidays
- [ ] Does the night ferry run in January?

## Next Steps

1. Call \`readTides\` from \`src/winter.ts\`

## Entry Points

- Reading: \`src/winter.ts\`
- Running: \`npm test\`

## Repo State

| Repo | Branch | PR | Base |
|------|--------|----|------|
| ferry | ${BRANCH} | #12 | main |
`

/** Bo's home, in an Egregore team. Four handoffs wait for him, one of his own is done, and he has a session. */
export function teamAtWork(home: string) {
  const base = path.join(home, 'team')
  mkdirSync(base)
  const { remotes, checkOut } = egregoreTeam(base)
  const ana = checkOut(PEOPLE.ana, path.join(base, 'ana'))
  ana.ferry.git('checkout', '-qb', BRANCH)
  ana.ferry.push({ 'src/winter.ts': 'export function importWinter() {}\n' })
  const handoffs = [
    { date: '2026-04-24', topic: 'Tides in the winter timetable', body: TIDES },
    { date: '2026-04-23', topic: 'Refunds for cancelled sailings', from: 'cy' },
    { date: '2026-04-21', topic: 'Harbour codes are out of date' },
    { date: '2026-04-22', topic: 'Cabin numbers on tickets', from: 'bo', to: 'cy' },
    { date: '2026-03-17', topic: 'Review the fare table', from: 'cy' },
  ]
  const [replyFile, reply] = statusFile('2026-04-22-bo-cabin-numbers-on-tickets', {
    by: 'cy',
    status: 'done',
    readDate: null,
    note: 'Shipped on Thursday',
    atMs: Date.parse('2026-04-23T16:00:00Z'),
  })
  ana.memory.push({ ...handoffFiles(handoffs), [replyFile]: reply.toString() })

  const bo = checkOut(PEOPLE.bo, home)
  const sessionIn = (cwd: string) =>
    new TranscriptWriter({ claudeDir: path.join(home, '.claude'), cwd }).at('2026-04-24T13:00:00Z')
  sessionIn(bo.core.folder).prompt('hi').reply('Hello!').endTurn().flush()
  sessionIn(bo.ferry.folder)
    .wait(60_000)
    .prompt('Show delays on the departure board, and keep the old layout for small screens.')
    .title('Delays on the departure board')
    .todos([
      { content: 'Read delays from the feed', status: 'completed' },
      { content: 'Sort delayed sailings last', status: 'pending' },
    ])
    .reply('Delays are read from the feed.')
    .endTurn()
    .flush()
  return { remotes, ana, bo, handoffs }
}
