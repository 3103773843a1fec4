import { spawnSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { buildIfStale } from '../../scripts/tools/build'
import { BATON } from '../../scripts/tools/programs'
import { type Member, tempTeam } from '../support/team/members'
import { handoffFiles } from '../support/team/remotes'

const RUNS = 15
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
  if (count > 0) bo.memory.push(handoffFiles(handoffs))
  return bo
}

function command(...args: string[]) {
  return ({ workspace, env }: Member) => {
    const options = { cwd: workspace, env: { ...env, BATON_NOW: '2026-04-24T12:00:00Z' } }
    expect(spawnSync(process.execPath, [BATON, ...args, '--json'], options).status).toBe(0)
  }
}

/** The median for each member. They take turns, so that a busy machine slows all alike. */
async function mediansMs(members: Member[], work: (member: Member) => unknown, runs = RUNS) {
  const times = members.map((): number[] => [])
  for (let run = 0; run < runs; run++) {
    for (const [at, member] of members.entries()) {
      const startMs = performance.now()
      await work(member)
      times[at]!.push(performance.now() - startMs)
    }
  }
  return times.map((all) => Math.round(all.sort((a, b) => a - b)[runs >> 1]!))
}

test('a team with 10,000 handoffs, against 1,000 and none', async () => {
  await buildIfStale()
  const members = [0, 1000, 10_000].map(memberOfTeamWith)
  const inbox = await mediansMs(members, command('team', 'inbox'))
  const rows = {
    'handoffs in the inbox': await Promise.all(
      members.map(async (one) => (await one.inbox()).length),
    ),
    'baton team inbox, ms': inbox,
    'team.inbox in a running core, ms': await mediansMs(members, (one) => one.inbox()),
    'first baton scan, ms': await mediansMs(members, command('scan'), 1),
    'baton projects, ms': await mediansMs(members, command('projects')),
    'baton search, ms': await mediansMs(members, command('search', 'part 77')),
    'mirror.refresh, ms': await mediansMs(members, ({ call }) => call('mirror.refresh', {})),
    'projects.list and mirror.status, ms': await mediansMs(members, ({ call }) =>
      Promise.all([call('projects.list', {}), call('mirror.status', {})]),
    ),
    'timeline.page, ms': await mediansMs(members, ({ call }) => call('timeline.page', {})),
  }

  console.table(
    Object.entries(rows).map(([measure, [none, small, large]]) => ({
      measure,
      none,
      small,
      large,
    })),
  )
  expect((await members[2]!.call('mirror.status', {})).handoffs).toBe(10_000)
  expect(inbox[2]).toBeLessThanOrEqual(2 * inbox[1]!)
})
