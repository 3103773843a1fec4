import path from 'node:path'
import type { Output, ParsedInput } from '../../../shared/contract'
import type { TeamCard } from '../../../shared/models/team'
import type { Checkout, PickUp } from '../../../shared/models/team-inbox'
import type { Context } from '../context'
import { checkHandoff } from '../handoffs/check'
import { readHandoffFile } from '../ingest/handoffs/read-file'
import { handoffMaterial } from '../prompt/from-handoff'
import { oneLine } from '../prompt/quote'
import { render } from '../prompt/render'
import { workspaceAt } from '../recover/examine-session'
import { openReceived } from '../team/inbox/received'
import { triageOf } from '../team/inbox/records'
import { triage } from '../team/inbox/triage'
import { checkOut } from '../team/pick-up/checkout'
import { findMissingWork } from '../team/pick-up/missing-work'
import { planPickUp } from '../team/pick-up/plan'
import { tellStatuses } from '../team/sync'
import { mainRepoName, repositoryFor } from '../team/workspace/repositories'
import type { Team } from '../team/workspace/team'
import { currentViewpoint } from './recovery'

interface PickedUp {
  file: string
  card: TeamCard
  checkouts: readonly Checkout[]
  /** The repositories that have neither the handoff's commit nor its branch's latest. */
  behind: ReadonlySet<string>
  folder: string | undefined
}

/** Validates a handoff against the branch that was just checked out, and composes its prompt. */
async function checkAndResume(
  team: Team,
  { file, card, checkouts, behind, folder }: PickedUp,
): Promise<Omit<PickUp, 'checkouts'>> {
  const { context } = team
  const worktree = repositoryFor(team, folder)(card, card.project)
  const row = card.repos.find(({ repo }) => repo === mainRepoName(card, card.project))
  const checkout = checkouts.find((one) => one.folder === worktree)
  const { content } = await readHandoffFile(file)
  const isReady = worktree !== null && checkout?.state !== 'untouched' && !behind.has(worktree)
  const validation = isReady ? await checkHandoff(context, { file, against: worktree }) : null
  const material = handoffMaterial({
    content: { ...content, branch: row?.branch ?? content.branch },
    path: file,
    validation,
    writtenAtMs: Date.parse(content.writtenAt ?? card.date),
    workspace: worktree === null ? null : await workspaceAt(context, worktree),
    ...currentViewpoint(context),
  })
  const missing = checkouts.flatMap((one) => one.missing ?? []).join(' ')
  const warning = {
    id: 'missing',
    section: 'opening',
    text: oneLine(missing, 1000),
    priority: 99,
    briefTokens: 100,
  }
  const { leftOut, shortened, parts, ...resume } = render(
    { ...material, items: [...material.items, ...(missing ? [warning] : [])] },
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
  const behind = new Set<string>()
  for (const target of await planPickUp(team, card, input.folder)) {
    const checkout = await checkOut(team, target)
    const { missing, lacksCommits } = await findMissingWork(
      team,
      { ...target, checkout },
      card.author,
    )
    checkouts.push({ ...checkout, missing })
    if (lacksCommits) behind.add(checkout.folder)
  }
  context.changed('projects', 'commits')
  if (triageOf(team, handoff.id).status === 'pending') {
    await triage(team, [{ id: handoff.id, status: 'read' }])
  }
  const file = path.join(team.memory, handoff.file)
  const [start] = await Promise.all([
    checkAndResume(team, { file, card, checkouts, behind, folder: input.folder }),
    tellStatuses(team),
  ])
  return { checkouts, ...start }
}
