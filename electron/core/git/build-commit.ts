// Commits are built from objects, in an index of their own. Neither the working tree nor what the
// user has staged takes part, so there is no state in which a failure could leave them.
import { hash } from 'node:crypto'
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { keptInLook } from '../system/one-look'
import type { Environment } from '../system/places'
import { identityVariables } from './guards'
import { catFileBytes } from './objects'
import { type GitIdentity, type GitWriter, isGitRefusal } from './open'
import type { RawChange } from './raw-log'
import { runGit } from './runner'

/** A null blob removes the file. */
export type TreeEntry = Pick<RawChange, 'path' | 'mode' | 'newBlob'>

type MergeSides = Record<'base' | 'ours' | 'theirs', Buffer>

export async function withScratchFolder<Result>(
  use: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(path.join(tmpdir(), 'baton-'))
  return use(folder).finally(() => rm(folder, { recursive: true, force: true }))
}

/** As the file would be in the working tree, after git's filters. Empty for a null blob. */
export async function readFilteredBlob(
  git: GitWriter,
  file: string,
  blob: string | null,
): Promise<Buffer> {
  return blob === null ? Buffer.alloc(0) : catFileBytes(git, ['--filters', `--path=${file}`, blob])
}

/** Stores a content as `git add` would for this file, and returns its id. */
export async function storeBlob(git: GitWriter, file: string, input: Buffer): Promise<string> {
  const store = (): Promise<string> =>
    runGit(git, ['hash-object', '-w', '--stdin', `--path=${file}`], { input })
  const key = JSON.stringify([git.folder, file, hash('sha256', input)])
  return (await (keptInLook(key, () => ({ value: store() })) ?? store())).trim()
}

/** Both sides' changes to one content. Null if they conflict. */
export function mergeContents(git: GitWriter, sides: MergeSides): Promise<Buffer | null> {
  return withScratchFolder(async (folder) => {
    const order = ['ours', 'base', 'theirs'] as const
    for (const side of order) await writeFile(path.join(folder, side), sides[side])
    try {
      await runGit(git, ['merge-file', ...order.map((side) => path.join(folder, side))])
    } catch (error) {
      // Its exit code counts the conflicts.
      if (isGitRefusal(error)) return null
      throw error
    }
    return readFile(path.join(folder, 'ours'))
  })
}

/** Puts entries into the index, and touches no working file. */
export async function stageEntries(
  git: GitWriter,
  entries: readonly TreeEntry[],
  variables: Environment = {},
): Promise<void> {
  const kept = entries.flatMap(({ path: file, mode, newBlob }) =>
    newBlob === null ? [] : `${mode} ${newBlob}\t${file}\0`,
  )
  const removed = entries.flatMap(({ path: file, newBlob }) =>
    newBlob === null ? `${file}\0` : [],
  )
  if (removed.length > 0) {
    const args = ['update-index', '--force-remove', '-z', '--stdin']
    await runGit(git, args, { input: removed.join(''), variables })
  }
  if (kept.length === 0) return
  await runGit(git, ['update-index', '-z', '--index-info'], { input: kept.join(''), variables })
}

export interface NewCommit {
  parent: string | null
  entries: readonly TreeEntry[]
  committer: GitIdentity
}

/** Commits exactly these entries, unless the branch has left `parent` meanwhile. Runs no hook. */
export async function commitEntries(
  git: GitWriter,
  branch: string,
  commit: NewCommit,
  message: string,
): Promise<void> {
  const variables = identityVariables(commit.committer)
  const sha = await buildCommit(git, commit, message, variables)
  await stageEntries(git, commit.entries)
  const move = ['update-ref', '-m', 'commit', `refs/heads/${branch}`, sha, commit.parent ?? '']
  await runGit(git, move, { variables })
}

/** Moves a branch unless it has left `from`, and touches no file. Null leaves it with no commit. */
export async function pointBranch(
  git: GitWriter,
  branch: string,
  { from, to }: { from: string; to: string | null },
  user: GitIdentity,
): Promise<void> {
  const ref = `refs/heads/${branch}`
  const move = to === null ? ['-d', ref, from] : [ref, to, from]
  await runGit(git, ['update-ref', '-m', 'rewrite', ...move], {
    variables: identityVariables(user),
  })
}

/** Makes a commit with the author, date and message of `original`, and moves no branch. */
export async function copyCommit(
  git: GitWriter,
  original: string,
  commit: NewCommit,
): Promise<string> {
  const details = ['show', '--no-patch', '--format=%an%x00%ae%x00%aI%x00%B', original]
  const [name, email, date, message = ''] = (await runGit(git, details)).split('\0')
  const author = { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: date }
  return buildCommit(git, commit, message, { ...identityVariables(commit.committer), ...author })
}

function buildCommit(
  git: GitWriter,
  { parent, entries }: NewCommit,
  message: string,
  people: Environment,
): Promise<string> {
  return withScratchFolder(async (folder) => {
    const variables = { ...people, GIT_INDEX_FILE: path.join(folder, 'index') }
    await runGit(git, ['read-tree', parent ?? '--empty'], { variables })
    await stageEntries(git, entries, variables)
    const tree = (await runGit(git, ['write-tree'], { variables })).trim()
    const args = ['commit-tree', ...(parent === null ? [] : ['-p', parent]), tree]
    return (await runGit(git, args, { input: `${message.trimEnd()}\n`, variables })).trim()
  })
}
