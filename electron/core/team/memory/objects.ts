// Commits are built from objects, in an index of their own. Neither the working tree nor what the
// user has staged takes part, so there is no state in which a failure could leave them.
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import type { Environment } from '../../system/places'
import type { Writer } from '../git/writer'

export const FILE_MODE = '100644'

export interface TreeEntry {
  path: string
  mode: string
  /** Null removes the file. */
  blob: string | null
}

export interface Change extends TreeEntry {
  oldBlob: string | null
}

export async function withScratchFolder<Result>(
  use: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(path.join(tmpdir(), 'baton-'))
  return use(folder).finally(() => rm(folder, { recursive: true, force: true }))
}

/** As the file would be in the working tree. Empty for a null blob. */
export async function readContent(git: Writer, file: string, blob: string | null): Promise<Buffer> {
  if (blob === null) return Buffer.alloc(0)
  return (await git.runBytes(['cat-file', '--filters', `--path=${file}`, blob])).stdout
}

export const storeContent = (git: Writer, file: string, content: Buffer): Promise<string> =>
  git.line(['hash-object', '-w', '--stdin', `--path=${file}`], { input: content })

export const emptyTree = (git: Writer): Promise<string> =>
  git.line(['hash-object', '-t', 'tree', '--stdin'])

export async function blobAt(
  git: Writer,
  commit: string | null,
  file: string,
): Promise<string | null> {
  if (commit === null) return null
  const args = ['rev-parse', '--quiet', '--verify', `${commit}:${file}`]
  return (await git.line(args, { accept: [0, 1] })) || null
}

/** `args` is a `diff-tree` or `diff-index` command. */
export async function listChanges(
  git: Writer,
  [command = '', ...args]: string[],
): Promise<Change[]> {
  const { stdout } = await git.run([command, '--raw', '-r', '-z', '--no-renames', ...args])
  const present = (blob = ''): string | null => (/^0+$/.test(blob) ? null : blob)
  return [...stdout.matchAll(/:\d+ (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g)].map(
    ([, mode = '', oldBlob, blob, file = '']) => ({
      path: file,
      mode,
      oldBlob: present(oldBlob),
      blob: present(blob),
    }),
  )
}

export async function stage(
  git: Writer,
  entries: readonly TreeEntry[],
  env: Environment = {},
): Promise<void> {
  const kept = entries.flatMap(({ path: file, mode, blob }) =>
    blob === null ? [] : `${mode} ${blob}\t${file}\0`,
  )
  const removed = entries.flatMap(({ path: file, blob }) => (blob === null ? `${file}\0` : []))
  if (removed.length > 0) {
    const args = ['update-index', '--force-remove', '-z', '--stdin']
    await git.run(args, { input: removed.join(''), env })
  }
  await git.run(['update-index', '-z', '--index-info'], { input: kept.join(''), env })
}

/** Makes the commit, and moves no branch. `env` names its author and committer. */
export function buildCommit(
  git: Writer,
  parent: string | null,
  entries: readonly TreeEntry[],
  { message, env }: { message: string; env: Environment },
): Promise<string> {
  return withScratchFolder(async (folder) => {
    const ownIndex = { GIT_INDEX_FILE: path.join(folder, 'index') }
    await git.run(['read-tree', parent ?? '--empty'], { env: ownIndex })
    await stage(git, entries, ownIndex)
    const tree = await git.line(['write-tree'], { env: ownIndex })
    const parents = parent === null ? [] : ['-p', parent]
    return git.line(['commit-tree', ...parents, tree], { input: `${message.trimEnd()}\n`, env })
  })
}
