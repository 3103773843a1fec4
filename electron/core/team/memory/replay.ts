// A rebase that builds its commits aside. It ends with a new tip or an error, and never half done.
import { BatonError } from '../../../../shared/errors'
import { freePath, idOf } from '../../dialects/team/names'
import { copyCommit, readFilteredBlob, storeBlob, type TreeEntry } from '../../git/build-commit'
import { listCommits } from '../../git/history'
import { blobAt, listTreeFolder } from '../../git/objects'
import type { GitWriter } from '../../git/open'
import type { RawChange } from '../../git/raw-log'
import { commitsToReplay } from '../../git/reachability'
import { changesInCommit } from '../../git/tree-diff'
import { commitIdentity, type Me } from '../workspace/people'
import { mergeMemoryFile } from './index-text'

export interface Replayed<Tip = string> {
  tip: Tip
  /** Handoffs whose name a teammate's file took first, with the name that they have now. */
  renames: Map<string, string>
  /** A namesake pushed the user's file in `people/` first, so the user's own has dropped out. */
  hasLostName: boolean
}

interface Replay extends Replayed<string | null> {
  git: GitWriter
  /** The handoffs that came in with the upstream. */
  arrived: RawChange[]
}

/**
 * Puts the commits that only `head` has on top of `upstream`. Those already there drop out, and so
 * does each change that `edit` leaves out.
 */
export async function replay<Base extends string | null>(
  git: GitWriter,
  me: Me,
  { head, upstream }: { head: string; upstream: Base },
  edit: (changes: RawChange[]) => RawChange[] | Promise<RawChange[]> = (changes) => changes,
): Promise<Replayed<Base | string>> {
  const incoming =
    upstream === null
      ? []
      : await listCommits(git, { tip: upstream, after: head, paths: ['handoffs'] })
  const arrived = incoming.flatMap(({ changes }) => changes.filter(({ oldBlob }) => !oldBlob))
  const state: Replay = { git, arrived, tip: upstream, renames: new Map(), hasLostName: false }
  const committer = commitIdentity(me)

  for (const commit of await commitsToReplay(git, head, upstream)) {
    const changes = await edit(await changesInCommit(git, commit))
    if (await introducesTakenName(state, me, changes)) {
      state.hasLostName = true
      continue
    }
    const entries = await entriesFor(state, changes)
    if (entries.length === 0) continue
    state.tip = await copyCommit(git, commit, { parent: state.tip, entries, committer })
  }
  return { tip: state.tip ?? upstream, renames: state.renames, hasLostName: state.hasLostName }
}

/** Whether a commit is the one that joining made, and the tip has a file of that name already. */
async function introducesTakenName(
  { git, tip }: Replay,
  me: Me,
  [change, ...others]: readonly RawChange[],
): Promise<boolean> {
  const isIntroduction = change?.path === `people/${me.handle}.md` && change.oldBlob === null
  return isIntroduction && others.length === 0 && (await blobAt(git, tip, change.path)) !== null
}

async function entriesFor(state: Replay, changes: readonly RawChange[]): Promise<TreeEntry[]> {
  const isNewHandoff = ({ path, oldBlob }: RawChange): boolean =>
    oldBlob === null && idOf(path) !== null
  const entries: (TreeEntry | null)[] = []
  for (const change of changes.filter(isNewHandoff)) entries.push(await placed(state, change))
  const addsHandoff = entries.some(Boolean)
  for (const change of changes.filter((one) => !isNewHandoff(one))) {
    entries.push(await merged(state, change, addsHandoff))
  }
  return entries.filter((entry) => entry !== null)
}

/** Null if an earlier push has delivered this very file. */
async function placed(state: Replay, change: RawChange): Promise<TreeEntry | null> {
  const { git, arrived, renames } = state
  const stem = change.path.replace(/(?:-\d+)?\.md$/, '')
  const delivered = arrived.find(
    ({ path, newBlob }) => newBlob === change.newBlob && path.startsWith(stem),
  )
  const month = change.path.slice(0, change.path.lastIndexOf('/'))
  const taken = await listTreeFolder(git, state.tip, month)
  const path = delivered?.path ?? freePath(change.path, (name) => taken.has(name))
  if (path !== change.path) renames.set(change.path, path)
  return delivered ? null : { ...change, path }
}

/** Null if the tip has the change already. */
async function merged(
  { git, tip, renames }: Replay,
  change: RawChange,
  addsHandoff: boolean,
): Promise<TreeEntry | null> {
  const path = renames.get(change.path) ?? change.path
  const present = await blobAt(git, tip, path)
  if (present === change.oldBlob) return { ...change, path }
  if (present === null && change.newBlob === null) return null

  const ours = change.newBlob === null ? null : await readFilteredBlob(git, path, change.newBlob)
  const theirs = { path, oldBlob: change.oldBlob, newBlob: present }
  const content = await mergeMemoryFile(git, ours, theirs, addsHandoff)
  if (content === null) {
    const message = `a commit of yours conflicts with the team's in ${path}. Settle that with git pull --rebase in ${git.folder}`
    throw new BatonError('conflict', message)
  }
  const newBlob = await storeBlob(git, path, content)
  return newBlob === present ? null : { path, mode: change.mode, newBlob }
}
