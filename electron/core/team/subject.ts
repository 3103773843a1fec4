// Which repository a team's handoff is about, and which handoff is about a repository.
import path from 'node:path'
import { BatonError } from '../../../shared/errors'
import type { HandoffContent } from '../../../shared/models/handoff'
import type { Context } from '../context'
import type { HandoffBody } from '../db/handoffs'
import { readNamedRepos } from '../dialects/team/card'
import { dateOfId, idOf } from '../dialects/team/names'
import { parseHandoff } from '../ingest/handoffs/read-file'
import { workspaceAround } from './workspace/find'
import { handoffFilesIn, readMemoryBytes } from './workspace/memory-files'
import { isMe } from './workspace/people'
import { repositoryFor } from './workspace/repositories'
import { openTeam, openWorkspace, type Workspace } from './workspace/team'

/** A team can have thousands of handoffs, and this search has no index. */
const MOST_READ = 200

export type Reading = (HandoffBody & { bytes: Buffer }) | { problem: string }

/** A team's handoff lies in the memory repository but is about another. Null if that is not here. */
export async function worktreeOfTeamHandoff(
  context: Context,
  file: string,
  { content, text }: HandoffBody,
  userFolder?: string,
): Promise<string | null> {
  const root = workspaceAround(context, path.dirname(file))
  if (root === null) return null
  const workspace = await openWorkspace(context, root)
  return repositoryFor(workspace, userFolder)(readNamedRepos(text), content.statedProject)
}

/**
 * The files of the last day on which the user sent or got a handoff about `worktree`.
 * With null, about any repository.
 */
export async function latestTeamFiles(
  context: Context,
  root: string,
  worktree: string | null,
): Promise<string[]> {
  const workspace = await openWorkspace(context, root)
  const isMine = await involvesMe(context, root)
  const worktreeOf = repositoryFor(workspace, worktree)
  const files = handoffFilesIn(workspace.memory)
    .map((file) => ({ file, date: dateOfId(idOf(file) ?? '') }))
    .filter(({ date }) => date !== '')
    .sort((a, b) => b.date.localeCompare(a.date))

  const found: typeof files = []
  for (const { file, date } of files.slice(0, MOST_READ)) {
    if (found[0] && found[0].date !== date) break
    const reading = await readTeamFile(workspace, file)
    if ('problem' in reading || !isMine(reading.content)) continue
    const about = worktreeOf(readNamedRepos(reading.text), reading.content.statedProject)
    if (worktree === null || about === worktree) found.push({ file, date })
  }
  return found.map(({ file }) => path.join(workspace.memory, file))
}

/** A handoff between two teammates is no thread of the user's work. */
export async function involvesMe(
  context: Context,
  root: string,
): Promise<(handoff: HandoffContent) => boolean> {
  try {
    const { me } = await openTeam(context, root)
    return ({ author, recipients }) => [author ?? '', ...recipients].some((name) => isMe(me, name))
  } catch (error) {
    // Someone whom git has no name for can still read.
    if (error instanceof BatonError) return () => true
    throw error
  }
}

export async function readTeamFile({ memory }: Workspace, file: string): Promise<Reading> {
  try {
    const bytes = readMemoryBytes(memory, file)
    if (bytes === null) return { problem: 'It was removed while Baton read it.' }
    const parsed = await parseHandoff(path.join(memory, file), bytes)
    return parsed.kind === 'read' ? { ...parsed, bytes } : { problem: parsed.reason }
  } catch (error) {
    if (error instanceof BatonError) return { problem: error.message }
    throw error
  }
}
