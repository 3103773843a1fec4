import { allowedGraph, describeLapse, isAllowed, lapsedConsents } from './consents'
import { sendStatuses, takeStatuses } from './inbox/graph-status'
import { shareMemory } from './send/share'
import { pushStatuses } from './send/statuses'
import { troubleOf } from './trouble'
import { changeMembership, membershipOf } from './workspace/membership'
import type { Team } from './workspace/team'

export interface Synced {
  hasFetched: boolean
  problems: string[]
}

/** Brings in the team's news, as far as the user allows. What fails is kept for the inbox to show. */
export async function syncTeam(
  team: Team,
  { mayFetch, mayPush }: { mayFetch: boolean; mayPush: boolean },
): Promise<Synced> {
  const lapsed = (await lapsedConsents(team)).filter(({ kind }) =>
    ['fetch', 'graph'].includes(kind),
  )
  const problems = lapsed.map(describeLapse)
  let hasFetched = false
  if (mayFetch || mayPush || (await isAllowed(team, 'fetch'))) {
    try {
      const behind = await shareMemory(team, mayPush)
      hasFetched = true
      if (behind) problems.push(behind)
    } catch (error) {
      problems.push(
        (await troubleOf(team, `Could not ${mayPush ? 'push' : 'fetch'}`, error)).message,
      )
    }
  }
  problems.push(...(await pushStatuses(team)), ...(await syncGraph(team, true)))

  const { context, root } = team
  context.signal.throwIfAborted()
  const isNews = problems.join() !== membershipOf(context, root).syncProblems.join()
  if (isNews) await changeMembership(context, root, () => ({ syncProblems: problems }))
  return { hasFetched, problems }
}

/** Tells the senders and the graph of triage done here, as far as allowed. Returns why it could not. */
export async function tellStatuses(
  team: Team,
  mayPushIds: readonly string[] = [],
): Promise<string[]> {
  return (await Promise.all([pushStatuses(team, mayPushIds), syncGraph(team, false)])).flat()
}

/** Tells the graph of triage done here, and may ask it in turn. Returns why it could not. */
async function syncGraph(team: Team, asks: boolean): Promise<string[]> {
  const gateway = allowedGraph(team)
  if (!gateway) return []
  try {
    await sendStatuses(team, gateway)
    if (asks) await takeStatuses(team, gateway)
    return []
  } catch (error) {
    const what = "The graph is offline, so statuses are this machine's"
    return [(await troubleOf(team, what, error)).message]
  }
}
