import { MINUTE_MS } from '../../../../shared/time'
import type { SampleWorktree } from '../sample-folder'
import type { SampleSession } from '../sample-session'
import type { Stage } from '../stage'

const FILES = {
  'package.json':
    '{ "name": "status-page", "private": true, "scripts": { "test": "vitest run" } }\n',
  'src/probe.ts': `export async function probe(service: Service): Promise<Check> {
  const response = await fetch(service.url)
  return { service: service.name, isUp: response.ok, at: Date.now() }
}
`,
  'src/uptime.ts': `export function uptime(checks: Check[]): string {
  const share = checks.filter((check) => check.isUp).length / checks.length
  return \`\${Math.round(share * 100)}%\`
}
`,
  'src/banner.ts': `export function banner(incidents: Incident[]): string {
  return incidents.length > 0 ? 'Something is broken' : 'All systems operational'
}
`,
  'src/history.ts': `export function history(service: Service): Day[] {
  const checks = db.all('SELECT * FROM checks WHERE service = ?', service.name)
  return lastDays(90).map((day) => summarise(day, checks))
}
`,
  'public/feed.xml': '<feed xmlns="http://www.w3.org/2005/Atom"><title>Status</title></feed>\n',
}

const PASTED_LOG = `the prober fell over last night, this is from the box

\`\`\`
03:12:04 INFO  probing 14 services
03:12:04 WARN  do not run more than one prober against a database
03:17:05 ERROR probe(search) failed: TypeError: fetch failed
03:17:05 ERROR     at probe (src/probe.ts:2:26)
03:17:05 ERROR   cause: HeadersTimeoutError: UND_ERR_HEADERS_TIMEOUT
03:17:05 FATAL unhandled rejection, exiting with code 1
\`\`\``

const OPTIONS = `\`history\` reads every check a service has ever had, about 500,000 rows, and goes through them once for each of the 90 days. There are three ways out:

1. Add an index on \`checks(service, at)\` and read only the last 90 days. It is a small change, and about four times faster.
2. Keep a \`daily_uptime\` table that the prober updates after each check, and draw the history from that. It needs a backfill, and then the page reads 90 rows a service.
3. Cache the finished page for five minutes. That is the least work, but a new incident would show late.

I would take the second. Which do you want?`

const DAILY_UPTIME = `export function recordDay({ service, isUp, at }: Check): void {
  db.run(
    \`INSERT INTO daily_uptime VALUES (?, date(? / 1000, 'unixepoch'), ?, 1)
     ON CONFLICT DO UPDATE SET up = up + excluded.up, total = total + 1\`,
    [service, at, Number(isUp)],
  )
}
`

/** One long session that wanders through several tasks, and is cut off in the last. */
export function playStatusPage(stage: Stage): void {
  const repo = stage.worktree('status-page')
  repo.init(FILES, 'Start the status page', stage.daysAgo(16, '09:30'))
  const session = stage.session(repo, stage.daysAgo(1, '13:05'), 'Fix the rounding of uptime')
  fixRounding(session)
  rewordBanner(session.wait(10 * MINUTE_MS), repo)
  mendProber(session.wait(35 * MINUTE_MS))
  speedUpHistory(session.wait(20 * MINUTE_MS))
}

function fixRounding(session: SampleSession): void {
  session
    .prompt(
      'The status page says 100% for a month in which search was down for two hours. Fix the rounding. Never edit public/feed.xml, other companies parse it.',
    )
    .look('src/uptime.ts')
    .remark('`Math.round` turns 99.72 into 100. I will round down, to two decimals.')
    .change('src/uptime.ts', 'Math.round(share * 100)', 'Math.floor(share * 10_000) / 100')
    .bash('npm test', 'FAIL uptime > a new service\nExpected: "no data"\nReceived: "NaN%"', {
      exitCode: 1,
    })
    .change(
      'src/uptime.ts',
      '  const share',
      "  if (checks.length === 0) return 'no data'\n  const share",
    )
    .passTests(23)
    .answer('That month now shows 99.72%, and a service without checks shows "no data".')
    .prompt('why floor and not toFixed?')
    .answer('`toFixed` rounds to the nearest, so 99.996 would still show as 100.00.')
    .prompt('ha, fair. commit it')
    .commit('Round uptime down')
    .answer('Committed.')
}

function rewordBanner(session: SampleSession, repo: SampleWorktree): void {
  session
    .prompt('Support finds "Something is broken" alarming. Only change the wording for now.')
    .look('src/banner.ts')
    .change('src/banner.ts', 'Something is broken', 'We are investigating an issue')
    .answer('The banner now says "We are investigating an issue".')
    .prompt('hmm, too corporate. maybe "looking into a problem"')
  repo.replace('src/banner.ts', 'investigating an issue', 'looking into a problem', session.nowMs)
  session
    .bash("sed -i 's/investigating an issue/looking into a problem/' src/banner.ts", '')
    .passTests(23)
    .answer('It says "We are looking into a problem".')
    .prompt('good, commit')
    .commit('Reword the incident banner')
    .answer('Committed.')
}

function mendProber(session: SampleSession): void {
  const request = 'await fetch(service.url, { signal }).catch(() => null)'
  session
    .prompt(PASTED_LOG)
    .look('src/probe.ts')
    .remark('A service that hangs makes `fetch` throw after five minutes, and nothing catches it.')
    .change('src/probe.ts', 'await fetch(service.url)', request)
    .change(
      'src/probe.ts',
      '  const response',
      '  const signal = AbortSignal.timeout(30_000)\n  const response',
    )
    .midTurnPrompt('30s is too long btw, the load balancer gives up after 10')
    .change('src/probe.ts', '30_000', '10_000')
    .change('src/probe.ts', 'response.ok', 'response?.ok ?? false')
    .passTests(25)
    .answer('A probe gives up after ten seconds and counts as down. The prober keeps running.')
    .prompt('would we have been paged for that?')
    .tool('Grep', { pattern: 'heartbeat|alert' }, 'No matches found')
    .answer('No. Nothing in this repository watches the prober itself.')
    .prompt("ok I'll raise it with infra. commit this one")
    .commit('Count a probe that times out as down')
    .answer('Committed.')
}

function speedUpHistory(session: SampleSession): void {
  session
    .prompt('different thing: the history page takes 6 seconds to load, any idea why?')
    .look('src/history.ts')
    .bash('sqlite3 status.db "SELECT count(*) FROM checks"', '7084112')
    .answer(OPTIONS)
    .prompt('yes, do 2')
    .remark('I will add the table, read the history from it, and then backfill the old days.')
    .create('src/daily-uptime.ts', DAILY_UPTIME)
    .change('src/history.ts', 'FROM checks WHERE', 'FROM daily_uptime WHERE')
    .bash('npm test', 'FAIL history > shows 90 days\nSqliteError: no such table: daily_uptime', {
      exitCode: 1,
    })
    .remark('The table needs a migration. The prober does not call `recordDay` yet either.')
    .bash('npm run migration:new -- daily-uptime')
    .kill()
}
