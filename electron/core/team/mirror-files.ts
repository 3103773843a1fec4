import type { Stats } from 'node:fs'
import path from 'node:path'
import { BatonError } from '../../../shared/errors'
import type { Context } from '../context'
import { type HandoffBody, handoffById, saveHandoff } from '../db/handoffs'
import { removeTeamFile, saveTeamFile } from '../db/team-files'
import { readRepoState } from '../dialects/team/card'
import { parseHandoff } from '../ingest/handoffs/read-file'
import { rowOf, versionIdOf } from '../ingest/handoffs/versions'
import { isExcludedProject } from '../projects/exclusions'
import { stampOf } from '../system/files'
import { readMemoryBytes } from './workspace/memory-files'
import { isMe, type Me } from './workspace/people'
import { repositoryFor } from './workspace/repositories'
import { openTeam, openWorkspace, type Workspace } from './workspace/team'

export interface StaleFile {
  /** From `memory/`. */
  file: string
  folder: string
  stats: Stats
}

type Reading = (HandoffBody & { bytes: Buffer }) | { problem: string }

/** Gives a function that reads some of a team's files into the mirror. */
export async function openFileMirror(
  context: Context,
  root: string,
): Promise<(files: readonly StaleFile[]) => Promise<void>> {
  const { mirror } = context
  const workspace = await openWorkspace(context, root)
  const worktreeOf = repositoryFor(workspace)
  const me = await meIn(context, root)

  function save({ file, folder, stats }: StaleFile, reading: Reading): void {
    const place = { path: path.join(workspace.memory, file), project: root }
    const row = { ...place, teamFolder: folder, stamp: stampOf(stats) }
    if ('problem' in reading) {
      return saveTeamFile(mirror, { ...row, ...reading, worktree: null, handoffId: null })
    }
    const { bytes, content } = reading
    const id = versionIdOf(place.path, bytes)
    const sessionId = handoffById(mirror, id)?.sessionId ?? null
    const worktree = worktreeOf(readRepoState(reading.text), content.statedProject)
    const version = { ...place, id, worktree, bytes, sessionId, seenMs: Math.floor(stats.mtimeMs) }
    removeTeamFile(mirror, place.path)
    saveHandoff(mirror, rowOf({ ...version, origin: 'file' }, reading, 'modified'), reading)
    // A handoff between two teammates is no thread of the user's work.
    const people = [content.author ?? '', ...content.recipients]
    const isMine = me === null || people.some((name) => isMe(me, name))
    saveTeamFile(mirror, {
      ...row,
      worktree: isMine ? worktree : null,
      handoffId: id,
      problem: null,
    })
  }

  return async (files) => {
    const readings = await Promise.all(
      files.map(async (stale) => ({ stale, reading: await read(workspace, stale.file) })),
    )
    await mirror.write(() => {
      if (!isExcludedProject(context, root))
        readings.forEach(({ stale, reading }) => save(stale, reading))
    })
  }
}

/** Null for someone whom git has no name for. They can still read. */
async function meIn(context: Context, root: string): Promise<Me | null> {
  try {
    return (await openTeam(context, root)).me
  } catch (error) {
    if (error instanceof BatonError) return null
    throw error
  }
}

async function read({ memory }: Workspace, file: string): Promise<Reading> {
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
