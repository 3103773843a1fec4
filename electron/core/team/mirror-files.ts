import type { Stats } from 'node:fs'
import path from 'node:path'
import type { Context } from '../context'
import { handoffById, saveHandoff } from '../db/handoffs'
import { removeTeamFile, saveTeamFile } from '../db/team-files'
import { readNamedRepos } from '../dialects/team/card'
import { versionIdOf } from '../ingest/handoffs/version-id'
import { rowOf } from '../ingest/handoffs/versions'
import { isExcludedProject } from '../projects/exclusions'
import { stampOf } from '../system/files'
import { involvesMe, type Reading, readTeamFile } from './subject'
import { repositoryFor } from './workspace/repositories'
import { openWorkspace } from './workspace/team'

export interface StaleFile {
  /** From `memory/`. */
  file: string
  folder: string
  stats: Stats
}

/** Gives a function that reads some of a team's files into the mirror. */
export async function openFileMirror(
  context: Context,
  root: string,
): Promise<(files: readonly StaleFile[]) => Promise<void>> {
  const { mirror } = context
  const workspace = await openWorkspace(context, root)
  const worktreeOf = repositoryFor(workspace)
  const isMine = await involvesMe(context, root)

  function save({ file, folder, stats }: StaleFile, reading: Reading): void {
    const place = { path: path.join(workspace.memory, file), project: root }
    const row = { ...place, teamFolder: folder, stamp: stampOf(stats) }
    if ('problem' in reading) {
      return saveTeamFile(mirror, { ...row, ...reading, worktree: null, handoffId: null })
    }
    const { bytes, content } = reading
    const id = versionIdOf(place.path, bytes)
    const sessionId = handoffById(mirror, id)?.sessionId ?? null
    const worktree = worktreeOf(readNamedRepos(reading.text), content.statedProject)
    const version = { ...place, id, worktree, bytes, sessionId, seenMs: Math.floor(stats.mtimeMs) }
    removeTeamFile(mirror, place.path)
    saveHandoff(mirror, rowOf({ ...version, origin: 'file' }, reading, 'modified'), reading)
    saveTeamFile(mirror, {
      ...row,
      worktree: isMine(content) ? worktree : null,
      handoffId: id,
      problem: null,
    })
  }

  return async (files) => {
    const readings = await Promise.all(
      files.map(async (stale) => ({ stale, reading: await readTeamFile(workspace, stale.file) })),
    )
    await mirror.write(() => {
      if (!isExcludedProject(context, root))
        readings.forEach(({ stale, reading }) => save(stale, reading))
    })
  }
}
