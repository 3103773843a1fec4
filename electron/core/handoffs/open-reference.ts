import path from 'node:path'
import { BatonError } from '../../../shared/errors'
import type { Context } from '../context'
import type { HandoffRow } from '../db/handoffs'
import { trackedFiles } from '../git/files'
import { openGit, unlessGitFails } from '../git/open'
import { realPathOrNull } from '../system/canonical-path'
import { relativeInside, statOrNull } from '../system/files'

const LINE_SUFFIX = /(?::|#L)(\d+)(?:[-–:,]L?\d+)*$/

/** Opens a file that a handoff cites, or with null the handoff itself. */
export async function openReference(
  context: Context,
  handoff: HandoffRow,
  reference: string | null,
): Promise<void> {
  const { openInEditor } = await import('../system/editor')
  const file =
    reference === null
      ? ownFile(handoff)
      : await citedFile(handoff, reference.replace(LINE_SUFFIX, ''))
  const line = LINE_SUFFIX.exec(reference ?? '')?.[1]
  const { editor, terminal } = context.settings
  await openInEditor({ editor, terminal, file, line: line ? Number(line) : null })
}

function ownFile({ path: file, origin }: HandoffRow): string {
  if (origin !== 'import' && statOrNull(file)) return file
  throw new BatonError('not-found', `${file} is not on disk. Export this version to edit it.`, {
    path: file,
  })
}

/** A handoff can come from anyone, so its paths are followed only inside its project. */
async function citedFile(handoff: HandoffRow, cited: string): Promise<string> {
  const folder = path.dirname(handoff.path)
  const root =
    realPathOrNull(handoff.worktree ?? folder) ?? realPathOrNull(handoff.project ?? folder)
  if (root === null) throw new BatonError('not-found', `The folder of ${handoff.path} is gone.`)
  const name = cited.replaceAll('\\', '/')
  const direct = [root, folder].flatMap((base) => realPathOrNull(path.resolve(base, name)) ?? [])
  const found = direct.length > 0 ? direct.slice(0, 1) : await trackedByEnding(root, name)
  const [file] = found
  if (file === undefined) throw new BatonError('not-found', `${cited} is not in ${root}.`)
  if (found.length > 1)
    throw new BatonError('ambiguous', `${found.length} files in ${root} are called ${cited}.`)
  if (relativeInside(root, file) !== null) return file
  throw new BatonError('refused', `${cited} lies outside the project, so Baton does not open it.`)
}

/** Handoffs cite bare names, paths from a subpackage, and paths of another machine. */
async function trackedByEnding(root: string, name: string): Promise<string[]> {
  const tracked = (await unlessGitFails(trackedFiles(openGit(root)))) ?? []
  const longer = tracked.filter((file) => file.endsWith(`/${name}`))
  const shorter = tracked
    .filter((file) => name.endsWith(`/${file}`))
    .sort((a, b) => b.length - a.length)
  return (longer.length > 0 ? longer : shorter.slice(0, 1)).flatMap(
    (file) => realPathOrNull(path.join(root, file)) ?? [],
  )
}
