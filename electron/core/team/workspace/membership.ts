import path from 'node:path'
import { unlessItFails } from '../../../../shared/errors'
import type { TeamSummary } from '../../../../shared/models/team'
import { type Membership, memberships } from '../../archive/record-kinds'
import type { Context } from '../../context'
import { idOf } from '../../dialects/team/names'
import { isExcludedProject } from '../../projects/exclusions'
import { realPathOrNull } from '../../system/canonical-path'
import { relativeInside } from '../../system/files'
import { isWorkspace, memoryOf, readConfig } from './config'

const NEW_MEMBERSHIP: Membership = {
  isOwnClone: false,
  hasLeft: false,
  consents: {},
  servers: { relayUrl: null, botApiUrl: null },
  fetchedMs: null,
  syncProblems: [],
  joinedEmail: null,
}

export const membershipOf = ({ archive }: Context, root: string): Membership =>
  memberships.get(archive, root) ?? NEW_MEMBERSHIP

export async function changeMembership(
  context: Context,
  root: string,
  change: (membership: Membership) => Partial<Membership>,
): Promise<void> {
  const { archive } = context
  await archive.write(() => {
    const before = membershipOf(context, root)
    memberships.put(archive, root, { ...before, ...change(before) }, { project: root })
  })
  context.changed('team')
}

/** Follows a workspace from now on, unless the user has left it. */
export async function noticeWorkspace(context: Context, root: string): Promise<void> {
  const isNew = memberships.get(context.archive, root) === null
  if (isNew && !isExcludedProject(context, root)) await changeMembership(context, root, () => ({}))
}

/** The workspaces that Baton follows, and that are on disk. */
export function joinedWorkspaces(context: Context): string[] {
  return [...memberships.all(context.archive)].flatMap(([root, { hasLeft }]) =>
    hasLeft || isExcludedProject(context, root) || !isWorkspace(root) ? [] : root,
  )
}

/** Notices the workspaces among some projects. The answer tells the files that a team mirrors itself. */
export async function leaveToTeams(
  context: Context,
  projects: readonly string[],
): Promise<(file: string) => boolean> {
  for (const root of projects.filter(isWorkspace)) await noticeWorkspace(context, root)
  const memories = joinedWorkspaces(context)
    .map(memoryOf)
    .flatMap((memory) => [memory, realPathOrNull(memory) ?? memory])
  return (file) => memories.some((memory) => idOf(relativeInside(memory, file) ?? '') !== null)
}

/** A workspace whose `egregore.json` is damaged is still listed, so that it can be opened or left. */
export function summaryOf(context: Context, root: string): TeamSummary {
  const name = unlessItFails(() => readConfig(root, {}).orgName) ?? path.basename(root)
  return { workspace: root, name, isOwnClone: membershipOf(context, root).isOwnClone }
}
