import type { TeamCard } from '../../../shared/models/team'
import type { Checkout, PickUp } from '../../../shared/models/team-inbox'
import { readHandoffFile } from '../ingest/handoffs/read-file'
import { handoffOutline } from '../prompt/from-handoff'
import { render } from '../prompt/render'
import { mainRow, repositoryFor } from '../team/workspace/repositories'
import type { Team } from '../team/workspace/team'
import { viewpointOf, workspaceAt } from './examination'
import { validationOf } from './validation'

interface PickedUp {
  file: string
  card: TeamCard
  checkouts: readonly Checkout[]
  folder: string | undefined
}

/** Validates a handoff against the branch that was just checked out, and composes its prompt. */
export async function checkAndResume(
  team: Team,
  { file, card, checkouts, folder }: PickedUp,
): Promise<Omit<PickUp, 'checkouts'>> {
  const { context } = team
  const row = mainRow(card.repos, card.project)
  const checkout = checkouts.find(({ repo }) => repo === row?.repo)
  const worktree = repositoryFor(team, folder)(card.repos, card.project)
  const { content } = await readHandoffFile(file)
  const isReady = worktree !== null && checkout?.state !== 'untouched'
  const validation = isReady ? await validationOf(context, { file, against: worktree }) : null
  const outline = handoffOutline({
    content: { ...content, branch: row?.branch ?? content.branch },
    path: file,
    validation,
    writtenAtMs: Date.parse(content.writtenAt ?? card.date),
    workspace: worktree === null ? null : await workspaceAt(context, worktree),
    ...viewpointOf(context),
  })
  const { leftOut, shortened, parts, ...resume } = render(
    outline,
    context.settings.resumeBudgetTokens,
  )
  return { validation, resume }
}
