import { BatonError } from '../../../../shared/errors'
import { INDEX_PATH } from '../../dialects/team/names'
import { commitEntries, readFilteredBlob, storeBlob, type TreeEntry } from '../../git/build-commit'
import { blobAt, resolveCommit } from '../../git/objects'
import type { GitWriter } from '../../git/open'
import { readMemoryBytes } from '../workspace/memory-files'
import { commitIdentity, type Me } from '../workspace/people'
import { countIndexLine, readIndexBytes, withIndexLine } from './index-text'

const FILE_MODE = '100644'

export interface CommitNote {
  me: Me
  message: string
}

/** Commits exactly these contents, whatever else is changed or staged. Nothing new, no commit. */
export async function commitFiles(
  git: GitWriter,
  branch: string,
  contents: ReadonlyMap<string, Buffer>,
  { me, message }: CommitNote,
): Promise<void> {
  const head = await resolveCommit(git, 'HEAD')
  const entries: TreeEntry[] = []
  for (const [path, content] of contents) {
    const newBlob = await storeBlob(git, path, content)
    if (newBlob !== (await blobAt(git, head, path)))
      entries.push({ path, mode: FILE_MODE, newBlob })
  }
  if (entries.length === 0) return
  const commit = { parent: head, entries, committer: commitIdentity(me) }
  await commitEntries(git, branch, commit, message)
}

/** Commits a handoff's file and its one line of the index. Other new lines there stay uncommitted. */
export async function commitHandoff(
  git: GitWriter,
  branch: string,
  { file, indexLine }: { file: string; indexLine: string },
  note: CommitNote,
): Promise<void> {
  const content = readMemoryBytes(git.folder, file)
  if (content === null) throw new BatonError('not-found', `${file} is no longer in ${git.folder}.`)
  const head = await resolveCommit(git, 'HEAD')
  const contents = new Map([[file, content]])
  if ((await blobAt(git, head, file)) === null) {
    const committed = await readFilteredBlob(git, INDEX_PATH, await blobAt(git, head, INDEX_PATH))
    const isUncommitted =
      countIndexLine(readIndexBytes(git.folder), indexLine) > countIndexLine(committed, indexLine)
    if (isUncommitted) contents.set(INDEX_PATH, withIndexLine(committed, indexLine))
  }
  await commitFiles(git, branch, contents, note)
}
