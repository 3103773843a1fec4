import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { listCommits } from '../../git/history'
import { readBlobs } from '../../git/objects'
import type { LoggedCommit } from '../../git/raw-log'
import { statOrNull } from '../../system/files'
import type { EditStep } from '../log/steps'
import type { Workspace } from '../workspace'
import { type DiskFile, editedText, MAX_FILE_BYTES, readFromDisk } from './disk'
import { FileText, plain } from './file-text'
import { isOutside } from './paths'
import { presenceOf } from './presence'

/** What the disk and git say about one file that a session edited. */
export interface Evidence {
  /** Where the file is now, if it was renamed. */
  renamedTo: string | null
  disk: DiskFile
  modifiedMs: number | null
  /** Null also for a file in HEAD that is not text. */
  head: FileText | null
  isInHead: boolean
  isChanged: boolean
  /** The first commit of the file after each edit. */
  nextCommits: Map<EditStep, { sha: string; text: FileText | null }>
  /** The file on the session's branch, where another is checked out. */
  onBranch: FileText | null
  inStash: FileText | null
}

export type EditsByFile = Map<string, EditStep[]>

export interface Rename {
  path: string
  renamedFrom?: string | null
}

const MOST_COMMITS = 500
/** An edit's commit is named only once its content was read. Older ones are just committed. */
const MOST_COMMITTED_FILES = 100
const MOST_NEW_FILES = 100

/** Asks git three times, however many files there are. */
export async function gatherEvidence(
  workspace: Workspace,
  files: EditsByFile,
  ownMoves: Rename[],
  otherBranch: string | null,
): Promise<Map<string, Evidence>> {
  const commits = await commitsSince(workspace, files)
  const renames = [
    ...ownMoves,
    ...(workspace.status?.files ?? []),
    ...commits.flatMap(({ changes }) => changes),
  ]
  const located = [...files].map(([recorded, edits]) => {
    const { file, disk } = locate(workspace, recorded, files, renames)
    const changes = commits.flatMap(({ sha, at, changes }) =>
      changes.filter(({ path }) => path === recorded).map(({ newBlob }) => ({ sha, at, newBlob })),
    )
    // Git keeps whole seconds.
    const next = edits.map((edit) => changes.findLast(({ at }) => at + 999 >= (edit.atMs ?? 0)))
    return { recorded, edits, file, disk, next }
  })

  const recentBlobs = new Set(
    commits
      .flatMap(({ changes }) => changes.filter(({ path }) => files.has(path)))
      .slice(0, MOST_COMMITTED_FILES)
      .map(({ newBlob }) => newBlob),
  )
  const names = located.flatMap(({ recorded, file, next }) =>
    isOutside(file)
      ? []
      : [
          ...[`HEAD:${file}`, `refs/stash:${recorded}`, `refs/stash^3:${recorded}`],
          ...(otherBranch === null ? [] : [`refs/heads/${otherBranch}:${recorded}`]),
          ...next.flatMap(
            (change) => (recentBlobs.has(change?.newBlob ?? '') && change?.newBlob) || [],
          ),
        ],
  )
  const { git, status } = workspace
  const blobs = status?.head ? await readBlobs(git, names, MAX_FILE_BYTES) : []
  const texts = new Map(
    [...blobs].map(([name, bytes]) => {
      const text = editedText(bytes)
      return [name, text === null ? null : new FileText(plain(text))]
    }),
  )
  const textOf = (name: string | null): FileText | null => texts.get(name ?? '') ?? null
  const changed = new Set(status?.files.map(({ path }) => path))

  return new Map(
    located.map(({ recorded, edits, file, disk, next }): [string, Evidence] => {
      const nextCommits: Evidence['nextCommits'] = new Map()
      edits.forEach((edit, at) => {
        const change = next[at]
        if (change) nextCommits.set(edit, { sha: change.sha, text: textOf(change.newBlob) })
      })
      const evidence = {
        renamedTo: file === recorded ? null : file,
        disk,
        modifiedMs: statOrNull(resolve(workspace.folder, file))?.mtimeMs ?? null,
        head: textOf(`HEAD:${file}`),
        isInHead: texts.has(`HEAD:${file}`),
        isChanged: changed.has(file),
        nextCommits,
        onBranch: textOf(`refs/heads/${otherBranch ?? ''}:${recorded}`),
        inStash: textOf(`refs/stash^3:${recorded}`) ?? textOf(`refs/stash:${recorded}`),
      }
      return [recorded, evidence]
    }),
  )
}

interface Located {
  file: string
  disk: DiskFile
}

/** A file that is gone may have been renamed, by the session, by git or by a plain `mv`. */
function locate(
  workspace: Workspace,
  recorded: string,
  files: EditsByFile,
  renames: Rename[],
): Located {
  const { folder } = workspace
  const here = { file: recorded, disk: readFromDisk(folder, recorded) }
  const last = files.get(recorded)?.findLast(({ outcome }) => outcome === 'succeeded')
  if (here.disk.state !== 'absent' || isOutside(recorded) || !last || last.isDeleted) return here
  for (const { path: file } of renames.filter(({ renamedFrom }) => renamedFrom === recorded)) {
    const disk = readFromDisk(folder, file)
    if (disk.state === 'read') return { file, disk }
  }
  return findMoved(workspace, files, last) ?? here
}

function findMoved(
  { folder, status }: Workspace,
  files: EditsByFile,
  last: EditStep,
): Located | null {
  // A short text could be in any file.
  if (last.changes.every(({ after }) => after.length < 40)) return null
  const extension = /\.\w+$/.exec(last.path)?.[0] ?? ''
  const newFiles = (status?.files ?? []).filter(
    ({ path, state }) =>
      (state === 'untracked' || state === 'added') && path.endsWith(extension) && !files.has(path),
  )
  for (const { path: file } of newFiles.slice(0, MOST_NEW_FILES)) {
    const disk = readFromDisk(folder, file)
    if (disk.state === 'read' && presenceOf(last, new FileText(plain(disk.text))) === 'present') {
      return { file, disk }
    }
  }
  return null
}

/** Newest first. Renames show only in whole commits, which are asked for only if a file is gone. */
async function commitsSince(
  { git, folder, status }: Workspace,
  files: EditsByFile,
): Promise<LoggedCommit[]> {
  const paths = [...files.keys()].filter((file) => !isOutside(file) && !file.includes('\n'))
  if (!status?.head || paths.length === 0) return []
  const sinceMs = Math.min(...[...files.values()].map(([first]) => first?.atMs ?? 0))
  const isAnyGone = paths.some((file) => !existsSync(join(folder, file)))
  return listCommits(git, { sinceMs, limit: MOST_COMMITS, paths, findsRenames: isAnyGone })
}
