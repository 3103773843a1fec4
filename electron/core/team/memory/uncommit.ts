import { INDEX_PATH } from '../../dialects/team/names'
import { pointBranch, readFilteredBlob, stageEntries, storeBlob } from '../../git/build-commit'
import { listCommits } from '../../git/history'
import { blobAt, resolveCommit } from '../../git/objects'
import type { GitWriter } from '../../git/open'
import type { RawChange } from '../../git/raw-log'
import { isAncestor, mergeBase } from '../../git/reachability'
import { commitIdentity, type Me } from '../workspace/people'
import { isSameIndex, withoutIndexLine } from './index-text'
import { replay } from './replay'

interface Handoff {
  file: string
  indexLine: string
}

/**
 * Rewrites the commits that `upstream` lacks as if a handoff and its index line had never been in
 * them. All else in them stays, and so does the working tree.
 */
export async function uncommitHandoff(
  git: GitWriter,
  me: Me,
  { branch, upstream }: { branch: string; upstream: string | null },
  handoff: Handoff,
): Promise<void> {
  const head = await resolveCommit(git, 'HEAD')
  const commits =
    head === null ? [] : await listCommits(git, { after: upstream, paths: [handoff.file] })
  const first = commits.at(-1)
  let tip = head
  if (head !== null && first) {
    const base = await lastKeptCommit(git, first.parents[0] ?? null, head, upstream)
    const edit = (changes: RawChange[]): Promise<RawChange[]> =>
      withoutHandoff(git, changes, handoff)
    tip = (await replay(git, me, { head, upstream: base }, edit)).tip
    await pointBranch(git, branch, { from: head, to: tip }, commitIdentity(me))
  }
  const entries = [handoff.file, INDEX_PATH].map(async (path) => ({
    path,
    mode: '100644',
    newBlob: await blobAt(git, tip, path),
  }))
  await stageEntries(git, await Promise.all(entries))
}

/** The commit before the handoff's, unless the team's commits were merged in after that. */
async function lastKeptCommit(
  git: GitWriter,
  parent: string | null,
  head: string,
  upstream: string | null,
): Promise<string | null> {
  const fork = upstream && (await mergeBase(git, head, upstream))
  return fork === null || (parent !== null && (await isAncestor(git, fork, parent))) ? parent : fork
}

async function withoutHandoff(
  git: GitWriter,
  changes: RawChange[],
  { file, indexLine }: Handoff,
): Promise<RawChange[]> {
  const others = changes.filter(({ path }) => path !== file)
  const index = others.find(({ path }) => path === INDEX_PATH)
  const addsFile = changes.some(({ path, oldBlob }) => path === file && oldBlob === null)
  if (!addsFile || !index?.newBlob) return others
  const rest = others.filter((change) => change !== index)
  const kept = withoutIndexLine(await readFilteredBlob(git, INDEX_PATH, index.newBlob), indexLine)
  if (isSameIndex(kept, await readFilteredBlob(git, INDEX_PATH, index.oldBlob))) return rest
  return [...rest, { ...index, newBlob: await storeBlob(git, INDEX_PATH, kept) }]
}
