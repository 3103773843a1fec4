import { expect, test } from 'vitest'
import { BATON } from '../../scripts/tools/programs'
import { type Member, tempTeam } from '../support/team/members'
import { handoffFiles } from '../support/team/remotes'
import { alternate, report, timeMs, wallMsOf } from './support/measure'

const ROUNDS = 15
const CALLS = 10
const DAYS = 365
const PEOPLE = ['ana', 'bo', 'cy', 'di', 'ed']
const BODY = `## Next Steps\n\n1. Call \`readTides\` from the importer\n2. Run it on staging

## Repo State\n\n| Repo | Branch | PR | Base |\n|--|--|--|--|\n| ferry | dev/tides | — | main |\n`

/** Both teams are a year old, so the larger one also has ten times as many in the inbox. */
function memberOfTeamWith(count: number) {
  const bo = tempTeam().member('bo')
  const handoffs = Array.from({ length: count }, (_, at) => ({
    date: new Date(Date.UTC(2026, 3, 24 - Math.floor((at * DAYS) / count)))
      .toISOString()
      .slice(0, 10),
    topic: `Timetable part ${at}`,
    from: PEOPLE[at % PEOPLE.length],
    to: PEOPLE[(at + 1) % PEOPLE.length],
    body: BODY,
  }))
  bo.memory.write(handoffFiles(handoffs))
  return bo
}

const commandMs = ({ workspace, env }: Member, args: string[]) =>
  wallMsOf(process.execPath, [BATON, ...args, '--json'], {
    cwd: workspace,
    env: { ...env, BATON_NOW: '2026-04-24T12:00:00Z' },
  })

/** The mean of several, since one call is over within a turn of the scheduler. */
async function callMs(call: () => Promise<unknown>) {
  const totalMs = await timeMs(async () => {
    for (let count = 0; count < CALLS; count++) await call()
  })
  return totalMs / CALLS
}

test('a team with 10,000 handoffs, against one with 1,000', async () => {
  const [fewer, more] = [memberOfTeamWith(1000), memberOfTeamWith(10_000)]
  async function compare(
    name: string,
    measure: (member: Member) => Promise<number>,
    most = 2,
    rounds = ROUNDS,
  ) {
    const { small, large } = await alternate(
      { small: () => measure(fewer), large: () => measure(more) },
      rounds,
    )
    report(`${name}, 10,000 team handoffs ÷ 1,000`, large, small, 'ms', most)
  }

  await compare('baton team inbox --days 14', (one) =>
    commandMs(one, ['team', 'inbox', '--days', '14']),
  )
  await compare('baton team inbox', (one) => commandMs(one, ['team', 'inbox']))
  // Nothing is ever settled here, so the whole inbox has 2,000 rows against 200.
  await compare('The inbox in a running app', (one) => callMs(() => one.inbox(true)), 15)
  await compare('The first baton scan', (one) => commandMs(one, ['scan']), 15, 1)
  await compare('baton projects', (one) => commandMs(one, ['projects']))
  await compare('baton search', (one) => commandMs(one, ['search', 'part 77']))
  await compare('A timeline page', ({ call }) => callMs(() => call('timeline.page', {})))

  expect([(await fewer.inbox()).length, (await more.inbox()).length]).toEqual([200, 2000])
  expect((await more.call('mirror.status', {})).handoffs).toBe(10_000)
})
