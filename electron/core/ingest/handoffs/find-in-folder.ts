import { type Dirent, readdirSync } from 'node:fs'
import path from 'node:path'
import { earlierVersionOf, isHandoffPath, supersededBy } from '../../dialects/locations'
import { isSessionMapPath, sessionMapName } from '../../dialects/session-map/traits'
import type { Location } from '../../projects/locate'
import { checkedOutBranch, gitFoldersOf, linkedWorktrees } from '../../projects/repository'
import { isGone } from '../../system/files'
import { cannotRead } from '../transcripts/listing'
import { addFound, type Findings } from './found'
import type { Names } from './names'

export function entriesOf(folder: string, { problems }: Findings): Dirent[] | null {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch (error) {
    if (!isGone(error)) problems.push(cannotRead(folder, error))
    return null
  }
}

export interface SearchRoot extends Location {
  folder: string
  /** Handoffs that git tracks, which can lie anywhere below. */
  tracked: readonly string[]
  /** The user added this folder, so its own name can say that it holds handoffs. */
  isAdded: boolean
}

/** Looks only where handoffs are kept, never through a whole repository. */
export function findInFolder(
  root: SearchRoot,
  names: Names,
  skipped: string,
  findings: Findings,
): void {
  const { project, worktree } = root
  const countsOwnName = root.isAdded && !gitFoldersOf(root.folder)
  const isHandoff = (relativePath: string): boolean =>
    names.isHandoff(relativePath) ||
    earlierVersionOf(relativePath) !== null ||
    (countsOwnName && isHandoffPath(`${path.basename(root.folder)}/${relativePath}`))
  const found = new Set(root.tracked)

  function look(relativeFolder: string): void {
    const folder = path.join(root.folder, relativeFolder)
    const isOtherRepository = relativeFolder !== '' && gitFoldersOf(folder) !== null
    const entries = folder === skipped || isOtherRepository ? null : entriesOf(folder, findings)
    if (!entries) return
    const inner = (name: string): string => path.posix.join(relativeFolder, name)
    const matters = (name: string): boolean =>
      name === '.git' || isHandoff(inner(name)) || names.looksInside(inner(name))
    findings.folders.push({ folder, project, matters })
    for (const entry of entries) {
      if (!entry.isDirectory()) {
        if (isHandoff(inner(entry.name))) found.add(inner(entry.name))
      } else if (names.looksInside(inner(entry.name))) look(inner(entry.name))
    }
  }

  look('')
  for (const relativePath of found) {
    if (supersededBy(relativePath, found) !== null) continue
    const current = earlierVersionOf(relativePath)
    addFound(findings, {
      path: path.join(root.folder, relativePath),
      project,
      worktree: ownerOfSessionMap(root, relativePath) ?? worktree,
      earlierVersionOf: current === null ? undefined : path.join(root.folder, current),
      isChosen: names.isChosen(relativePath),
    })
  }
}

/** The session maps of all worktrees lie in the main one. Each belongs where its branch is. */
function ownerOfSessionMap(
  { project, worktree }: Location,
  relativePath: string,
): string | undefined {
  if (project !== worktree || !isSessionMapPath(relativePath)) return undefined
  return worktreeNamedBy(relativePath, project, sessionMapName)
}

/** The worktree whose branch gives the file its name. */
export function worktreeNamedBy(
  file: string,
  project: string,
  nameFor: (branch: string | null) => string,
): string | undefined {
  return [project, ...linkedWorktrees(project)].find(
    (worktree) => nameFor(checkedOutBranch(worktree)) === path.basename(file),
  )
}
