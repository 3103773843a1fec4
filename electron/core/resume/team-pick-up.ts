import path from 'node:path'
import type { Output, ParsedInput } from '../../../shared/contract'
import type { TeamCard } from '../../../shared/models/team'
import type { Checkout, PickUp } from '../../../shared/models/team-inbox'
import type { Context } from '../context'
import { checkHandoff } from '../handoffs/check'
import { readHandoffFile } from '../ingest/handoffs/read-file'
import { handoffOutline } from '../prompt/from-handoff'
import { render } from '../prompt/render'
import { workspaceAt } from '../recover/examine-session'
import { openReceived } from '../team/inbox/received'
import { triageOf } from '../team/inbox/records'
import { triage } from '../team/inbox/triage'
import { checkOut } from '../team/pick-up/checkout'
import { planPickUp } from '../team/pick-up/plan'
import { syncStatuses } from '../team/sync'
import { mainRow, repositoryFor } from '../team/workspace/repositories'
import type { Team } from '../team/workspace/team'
import { currentViewpoint } from './recovery'

interface PickedUp {
  file: string
  card: TeamCard
  checkouts: readonly Checkout[]
  folder: string | undefined
}

/** Validates a handoff against the branch that was just checked out, and composes its prompt. */
async function checkAndResume(
  team: Team,
  { file, card, checkouts, folder }: PickedUp,
): Promise<Omit<PickUp, 'checkouts'>> {
  const { context } = team
  const row = mainRow(card.repos, card.project)
  const checkout = checkouts.find(({ repo }) => repo === row?.repo)
  const worktree = repositoryFor(team, folder)(card.repos, card.project)
  const { content } = await readHandoffFile(file)
  const isReady = worktree !== null && checkout?.state !== 'untouched'
  const validation = isReady ? await checkHandoff(context, { file, against: worktree }) : null
  const outline = handoffOutline({
    content: { ...content, branch: row?.branch ?? content.branch },
    path: file,
    validation,
    writtenAtMs: Date.parse(content.writtenAt ?? card.date),
    workspace: worktree === null ? null : await workspaceAt(context, worktree),
    ...currentViewpoint(context),
  })
  const { leftOut, shortened, parts, ...resume } = render(
    outline,
    context.settings.resumeBudgetTokens,
  )
  return { validation, resume }
}

export async function pickUpReceived(
  context: Context,
  input: ParsedInput<'team.pickUp'>,
): Promise<Output<'team.pickUp'>> {
  const { team, handoff, card } = await openReceived(context, input)
  const checkouts = []
  for (const planned of await planPickUp(team, card.repos, input.folder)) {
    checkouts.push(await checkOut(team, planned))
  }
  context.changed('projects', 'commits')
  if (triageOf(team, handoff.id).status === 'pending') {
    await triage(team, [{ id: handoff.id, status: 'read' }])
  }
  const file = path.join(team.memory, handoff.file)
  const [start] = await Promise.all([
    checkAndResume(team, { file, card, checkouts, folder: input.folder }),
    syncStatuses(team, false),
  ])
  return { checkouts, ...start }
}
