import { BatonError } from '../../../../shared/errors'
import { INDEX_PATH } from '../../dialects/team/names'
import { commitOf } from '../git/remote'
import { signedBy, type Writer } from '../git/writer'
import { readMemoryBytes } from '../workspace/memory-files'
import type { Me } from '../workspace/people'
import { countIndexLine, readIndexBytes, withIndexLine } from './index-text'
import {
  blobAt,
  buildCommit,
  FILE_MODE,
  readContent,
  stage,
  storeContent,
  type TreeEntry,
} from './objects'

export interface CommitNote {
  me: Me
  message: string
}

/** Commits exactly these contents, whatever else is changed or staged. Nothing new, no commit. */
export async function commitFiles(
  git: Writer,
  branch: string,
  contents: ReadonlyMap<string, Buffer>,
  { me, message }: CommitNote,
): Promise<void> {
  const head = await commitOf(git, 'HEAD')
  const entries: TreeEntry[] = []
  for (const [path, content] of contents) {
    const blob = await storeContent(git, path, content)
    if (blob !== (await blobAt(git, head, path))) entries.push({ path, mode: FILE_MODE, blob })
  }
  if (entries.length === 0) return
  const commit = await buildCommit(git, head, entries, { message, env: signedBy(me) })
  await stage(git, entries)
  const move = ['update-ref', '-m', 'commit', `refs/heads/${branch}`, commit, head ?? '']
  await git.run(move, { env: signedBy(me) })
}

/** Commits a handoff's file and its one line of the index. Other new lines there stay uncommitted. */
export async function commitHandoff(
  git: Writer,
  branch: string,
  { file, indexLine }: { file: string; indexLine: string },
  note: CommitNote,
): Promise<void> {
  const content = readMemoryBytes(git.folder, file)
  if (content === null) throw new BatonError('not-found', `${file} is no longer in ${git.folder}.`)
  const head = await commitOf(git, 'HEAD')
  const contents = new Map([[file, content]])
  if ((await blobAt(git, head, file)) === null) {
    const committed = await readContent(git, INDEX_PATH, await blobAt(git, head, INDEX_PATH))
    const isUncommitted =
      countIndexLine(readIndexBytes(git.folder), indexLine) > countIndexLine(committed, indexLine)
    if (isUncommitted) contents.set(INDEX_PATH, withIndexLine(committed, indexLine))
  }
  await commitFiles(git, branch, contents, note)
}
