import path from 'node:path'
import { MAX_HANDOFF_BYTES } from '../../../../shared/limits'
import { keptVersion } from '../../archive/versions'
import type { Context } from '../../context'
import { withSameContent } from '../../db/handoffs'
import {
  knownCommitIds,
  replaceCommits,
  type RepositoryState,
  saveRepositoryState,
} from '../../db/repositories'
import { setProblems } from '../../db/warnings'
import { recentCommits } from '../../git/commits'
import { trackedFiles } from '../../git/files'
import { type FileVersion, fileVersions, pathsDeletedBy } from '../../git/history'
import { readBlobs } from '../../git/objects'
import { type Git, GitError, openGit } from '../../git/open'
import { isExcludedProject } from '../../projects/exclusions'
import { relativeInside } from '../../system/files'
import { inOneLook } from '../../system/one-look'
import type { FoundFile } from './found'
import type { History } from './history'
import type { Names } from './names'
import { contentHashOf } from './version-id'
import { noteVersionTime } from './version-times'
import { addVersion } from './versions'

const MAX_COMMITS = 1000
const MAX_VERSIONS_PER_FILE = 200
/** A command waits for this. A history that timed out is not asked again until it changes. */
const GIT_TIMEOUT_MS = 10_000
const BLOBS_AT_ONCE = 50

interface ChangedHistory {
  project: string
  /** A worktree in which git can run. */
  folder: string
  known: RepositoryState
  stamp: string
}

export async function readChangedHistory(
  context: Context,
  { project, folder, known, stamp }: ChangedHistory,
  names: Names,
): Promise<Omit<History, 'files'>> {
  const { mirror } = context
  const git = openGit(folder, { signal: context.signal, timeoutMs: GIT_TIMEOUT_MS })
  const state: RepositoryState = { ...known, stamp }
  const failures: GitError[] = []
  const noteFailure = (error: unknown): void => {
    if (!(error instanceof GitError)) throw error
    failures.push(error)
  }
  await trackedFiles(git).then(
    (files) => (state.trackedHandoffs = files.filter(names.isHandoff)),
    noteFailure,
  )

  return {
    trackedHandoffs: state.trackedHandoffs,
    async importVersions(found) {
      const isFirst = known.stamp === ''
      const paths = new Set(relativePathsIn(project, found.values()))
      // The usual handoff is looked for in all of the history, once.
      if (isFirst) paths.add('HANDOFF.md')
      const seen = new Set(isFirst ? [] : knownCommitIds(mirror, project))
      const read = (): Promise<void> =>
        readHistory(context, git, { project, paths, names, seen }, state)
      if (failures.length === 0) await inOneLook(read).catch(noteFailure)
      // Without git there is nothing to wait for but git itself, so the next refresh tries again.
      if (failures[0]?.problem !== 'no-git')
        await mirror.write(() => saveRepositoryState(mirror, project, state))
      const problems = failures.filter(({ problem }) => problem !== 'not-a-repository')
      await setProblems(
        mirror,
        `git ${project}`,
        problems.map(({ message }) => ({ path: project, message })),
      )
      return failures.length === 0
    },
  }
}

function relativePathsIn(project: string, files: Iterable<FoundFile>): string[] {
  return [...files].flatMap((file) =>
    file.project === project && file.worktree !== null && file.earlierVersionOf === undefined
      ? (relativeInside(file.worktree, file.path) ?? [])
      : [],
  )
}

interface Wanted {
  project: string
  paths: ReadonlySet<string>
  names: Names
  /** Commits that need not be searched again for handoffs that they deleted. */
  seen: ReadonlySet<string>
}

async function readHistory(
  context: Context,
  git: Git,
  { project, paths, names, seen }: Wanted,
  state: RepositoryState,
): Promise<void> {
  const { mirror } = context
  const commits = await recentCommits(git, MAX_COMMITS)
  const deleted = await pathsDeletedBy(
    git,
    commits.filter(({ sha }) => !seen.has(sha)),
  )
  const wanted = new Set([...paths, ...deleted.filter(names.isHandoff)])
  const versions = await fileVersions(git, [...wanted], { limit: MAX_VERSIONS_PER_FILE })
  await mirror.write(
    () => isExcludedProject(context, project) || replaceCommits(mirror, project, commits),
  )

  const nameOf = ({ blob, path }: FileVersion): string => `${blob} ${path}`
  const imported = new Set(state.importedBlobs)
  const unseen = versions.filter((version) => !imported.has(nameOf(version))).reverse()
  while (unseen.length > 0) {
    const some = unseen.splice(0, BLOBS_AT_ONCE)
    const blobs = await readBlobs(
      git,
      some.map(({ blob }) => blob),
      MAX_HANDOFF_BYTES,
    )
    for (const version of some) {
      const bytes = blobs.get(version.blob)
      if (bytes) await importVersion(context, project, version, bytes)
      state.importedBlobs.push(nameOf(version))
    }
  }
}

async function importVersion(
  context: Context,
  project: string,
  committed: FileVersion,
  bytes: Buffer,
): Promise<void> {
  const known = withSameContent(context.mirror, contentHashOf(bytes)).find(
    (row) =>
      row.project === project &&
      relativeInside(row.worktree ?? project, row.path) === committed.path,
  )
  if (known) await noteVersionTime(context, known, committed.at)
  // A checkout gives a file today's time. The commit says better when it was written.
  if (known && (known.dateSource !== 'modified' || known.seenMs < committed.at)) return
  const kept = known && keptVersion(context.archive, known.id)
  const version = {
    path: known?.path ?? path.join(project, committed.path),
    project,
    worktree: known ? known.worktree : project,
    origin: known?.origin ?? 'git',
    sessionId: known?.sessionId ?? null,
    seenMs: committed.at,
    bytes: kept?.bytes ?? bytes,
  }
  await addVersion(context, version, { isCommitted: true, isChosen: known !== undefined })
}
