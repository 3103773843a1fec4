import type { Context } from '../context'
import { allFolders, saveFolder } from '../db/folders'
import { isExcludedProject } from '../projects/exclusions'
import { locate, type Location, rememberedLocations } from '../projects/locate'

const isSame = (a: Location, b: Location): boolean =>
  a.project === b.project && a.worktree === b.worktree

/** A folder can join a repository later, and a linked worktree can be removed. */
export async function refreshFolders(context: Context): Promise<void> {
  const { mirror, archive } = context
  const remembered = rememberedLocations.all(archive)
  const folders = allFolders(mirror).map((known) => ({ known, now: locate(context, known.cwd) }))

  const moved = folders.filter(({ known, now }) => !isSame(known, now))
  if (moved.length > 0) {
    await mirror.write(() => {
      for (const { known, now } of moved) saveFolder(mirror, { cwd: known.cwd, ...now })
    })
    context.changed('sessions', 'projects')
  }

  const news = folders.filter(({ known: { cwd }, now }) => {
    const assumed = remembered.get(cwd) ?? { project: cwd, worktree: cwd }
    return !isSame(assumed, now) && !isExcludedProject(context, now.project)
  })
  if (news.length === 0) return
  await archive.write(() => {
    for (const { known, now } of news) rememberedLocations.put(archive, known.cwd, now)
  })
}
