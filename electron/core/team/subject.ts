import path from 'node:path'
import type { Context } from '../context'
import type { HandoffBody } from '../db/handoffs'
import { readRepoState } from '../dialects/team/card'
import { workspaceAround } from './workspace/find'
import { repositoryFor } from './workspace/repositories'
import { openWorkspace } from './workspace/team'

/** A team's handoff lies in the memory repository but is about another. Null if that is not here. */
export async function worktreeOfTeamHandoff(
  context: Context,
  file: string,
  { content, text }: HandoffBody,
): Promise<string | null> {
  const root = workspaceAround(context, path.dirname(file))
  if (root === null) return null
  const workspace = await openWorkspace(context, root)
  return repositoryFor(workspace)(readRepoState(text), content.statedProject)
}
