import type { Output } from '../../../shared/contract'
import { DAY_MS } from '../../../shared/time'
import type { Context } from '../context'
import { gitFactsOf } from '../handoffs/git-facts'
import { isExcludedProject } from '../projects/exclusions'
import { locate } from '../projects/locate'
import { type Assessed, recoveryToOffer } from '../sessions/choose'
import { type FreshHandoff, freshHandoff, hasPlaceholder } from './fresh-handoff'

/** A pending recovery comes first, unless a handoff of the user's own was written after it. */
export async function noticeFor(
  context: Context,
  folder: string,
  session: string | null,
): Promise<Output<'hooks.notice'>> {
  const location = locate(context, folder)
  if (isExcludedProject(context, location.project)) return null
  const git = gitFactsOf(location.worktree, context.signal)
  // A damaged file costs only its own offer.
  const logged = (error: unknown): null => {
    context.log.error(`Left an offer out of the notice for ${location.worktree}`, error)
    return null
  }
  const recovering = recoveryToOffer(context, location.worktree, session).catch(logged)
  const [handoff, recovery] = await Promise.all([
    freshHandoff(context, folder, git).catch(logged),
    recovering,
    // Its offer will need this, and git can work while a handoff is read.
    recovering.then((found) => found && git.status()),
  ])
  if (!handoff && !recovery) return null
  // Most sessions start with nothing to say, and do not load the wording or the redactor.
  const { wordNotice } = await import('./offers')
  return wordNotice(
    context,
    git,
    handoff,
    recovery && !supersedes(handoff, recovery) ? recovery : null,
  )
}

function supersedes(handoff: FreshHandoff | null, { row }: Assessed): boolean {
  if (!handoff?.isOwn || hasPlaceholder(handoff)) return false
  // A handoff may state only the day on which it was written.
  return handoff.changedMs > row.endedMs && handoff.writtenMs > row.endedMs - DAY_MS
}
