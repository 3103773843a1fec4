// A rebase that builds its commits aside. It ends with a new tip or an error, and never half done.
import { BatonError } from '../../../../shared/errors'
import { freePath, idOf } from '../../dialects/team/names'
import { rawLog } from '../../git'
import { signedBy, type Writer } from '../git/writer'
import type { Me } from '../workspace/people'
import { mergeFile } from './merge'
import {
  blobAt,
  buildCommit,
  type Change,
  listChanges,
  readContent,
  storeContent,
  type TreeEntry,
} from './objects'

export interface Replayed {
  tip: string
  /** Handoffs whose name a teammate's file took first, with the name that they have now. */
  renames: Map<string, string>
}

interface Replay extends Replayed {
  git: Writer
  /** The handoffs that came in with the upstream. */
  arrived: { path: string; newBlob: string | null }[]
}

/** Puts the commits that only `head` has on top of `upstream`. Those already there drop out. */
export async function replay(
  git: Writer,
  me: Me,
  head: string,
  upstream: string,
): Promise<Replayed> {
  const additions = ['--diff-filter=A', '--no-renames', `${head}..${upstream}`, '--', 'handoffs']
  const arrived = (await rawLog(git, additions)).flatMap(({ changes }) => changes)
  const state: Replay = { git, arrived, tip: upstream, renames: new Map() }
  const order = ['--reverse', '--topo-order', '--no-merges', `${upstream}..${head}`]
  const commits = (await git.run(['rev-list', ...order])).stdout.split('\n').filter(Boolean)

  for (const commit of commits) {
    const entries = await entriesFor(state, await listChanges(git, ['diff-tree', '--root', commit]))
    if (entries.length === 0) continue
    const format = ['show', '--no-patch', '--format=%an%x00%ae%x00%aI%x00%B', commit]
    const [name, email, date, message = ''] = (await git.run(format)).stdout.split('\0')
    const author = { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: date }
    const env = { ...signedBy(me), ...author }
    state.tip = await buildCommit(git, state.tip, entries, { message, env })
  }
  return { tip: state.tip, renames: state.renames }
}

async function entriesFor(state: Replay, changes: readonly Change[]): Promise<TreeEntry[]> {
  const isNewHandoff = ({ path, oldBlob }: Change): boolean =>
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
async function placed(state: Replay, change: Change): Promise<TreeEntry | null> {
  const { git, arrived, renames } = state
  const stem = change.path.replace(/(?:-\d+)?\.md$/, '')
  const delivered = arrived.find(
    ({ path, newBlob }) => newBlob === change.blob && path.startsWith(stem),
  )
  const month = change.path.slice(0, change.path.lastIndexOf('/') + 1)
  const listing = await git.run(['ls-tree', '-z', '--name-only', state.tip, '--', month])
  const taken = new Set(listing.stdout.split('\0'))
  const path = delivered?.path ?? freePath(change.path, (name) => taken.has(name))
  if (path !== change.path) renames.set(change.path, path)
  return delivered ? null : { ...change, path }
}

/** Null if the tip has the change already. */
async function merged(
  { git, tip, renames }: Replay,
  change: Change,
  addsHandoff: boolean,
): Promise<TreeEntry | null> {
  const path = renames.get(change.path) ?? change.path
  const present = await blobAt(git, tip, path)
  if (present === change.oldBlob) return { ...change, path }
  if (present === null && change.blob === null) return null

  const content =
    present === null || change.blob === null
      ? null
      : await mergeFile(
          git,
          path,
          {
            base: await readContent(git, path, change.oldBlob),
            ours: await readContent(git, path, change.blob),
            theirs: await readContent(git, path, present),
          },
          addsHandoff,
        )
  if (content === null) {
    const message = `a commit of yours conflicts with the team's in ${path}. Settle that with git pull --rebase in ${git.folder}`
    throw new BatonError('conflict', message)
  }
  const blob = await storeContent(git, path, content)
  return blob === present ? null : { path, mode: change.mode, blob }
}
