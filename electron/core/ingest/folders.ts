import { rememberedLocations } from '../archive/record-kinds'
import { moveVersions } from '../archive/versions'
import type { Context } from '../context'
import { unindexedFolders } from '../db/files'
import { allFolders, saveFolder } from '../db/folders'
import { moveHandoffs } from '../db/handoffs'
import { joinClones } from '../projects/clones'
import { locate, type Location } from '../projects/locate'
import { followMoves } from '../projects/moves'
import { adoptRemovedWorktrees } from '../projects/removed-worktrees'

const isSame = (a: Location, b: Location): boolean =>
  a.project === b.project && a.worktree === b.worktree

/** A folder can join a repository later or be moved, and a linked worktree can be removed. */
export async function refreshFolders(context: Context, asked: string | null = null): Promise<void> {
  const { mirror, archive, settings } = context
  await followMoves(context, asked)
  await joinClones(context, asked === null ? [] : [asked])
  await adoptRemovedWorktrees(context)
  const folders = allFolders(mirror).map((known) => ({ known, now: locate(context, known.cwd) }))

  const moved = folders.filter(({ known, now }) => !isSame(known, now))
  if (moved.length > 0) {
    // A folder that was a project of its own takes its handoffs along.
    const joined = moved.filter(
      ({ known, now }) => known.project === known.cwd && now.project !== known.project,
    )
    await archive.write(() => {
      for (const { known, now } of joined) moveVersions(archive, known.project, now)
    })
    await mirror.write(() => {
      for (const { known, now } of joined) moveHandoffs(mirror, known.project, now)
      for (const { known, now } of moved) saveFolder(mirror, { cwd: known.cwd, ...now })
    })
    context.changed('sessions', 'handoffs', 'projects')
  }

  const locations = new Map(folders.map(({ known, now }) => [known.cwd, now]))
  // Else an excluded project's sessions would come in once their worktree is removed.
  for (const cwd of settings.excludedProjects.length > 0 ? unindexedFolders(mirror) : []) {
    locations.set(cwd, locate(context, cwd))
  }
  await remember(context, locations)
}

async function remember({ archive }: Context, locations: Map<string, Location>): Promise<void> {
  const remembered = rememberedLocations.all(archive)
  const news = [...locations].filter(
    ([cwd, now]) => !isSame(remembered.get(cwd) ?? { project: cwd, worktree: cwd }, now),
  )
  if (news.length === 0) return
  await archive.write(() => {
    for (const [cwd, now] of news) rememberedLocations.put(archive, cwd, now)
  })
}
