// Puts team handoffs into timeline and search. A team can have thousands, so a folder is listed
// only after it has changed, and none of them passes through the search for other handoffs.
import path from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { BatonError } from '../../../shared/errors'
import type { Context } from '../context'
import type { Mirror } from '../db/open'
import {
  removeTeamFile,
  removeTeamFolder,
  saveTeamFolder,
  teamFilesIn,
  type TeamFolder,
  teamFolders,
} from '../db/team-files'
import { setProblems } from '../db/warnings'
import { idOf } from '../dialects/team/names'
import { trackProgress } from '../ingest/progress'
import { stampOf, statOrNull } from '../system/files'
import { tryLock, waitForLock } from '../system/lock'
import type { StaleFile } from './mirror-files'
import { memoryOf } from './workspace/config'
import { joinedWorkspaces } from './workspace/membership'
import { handoffFoldersOf, namesInMemory } from './workspace/memory-files'

export interface MirrorPlan {
  isWanted: (workspace: string) => boolean
  /** Looks at every file, and waits for another process that is at the same work. */
  isThorough: boolean
}

/** An edit in place leaves a folder's own time alone, so this many new files are always looked at. */
const ALWAYS_CHECKED = 200
const BATCH_FILES = 25
/** A backlog of this size shows its progress, and is left to one process. */
const LONG_BACKLOG = 100
const NEWS_EVERY_MS = 2000

/** False if a backlog was left to another process. */
export async function mirrorTeams(context: Context, plan: MirrorPlan): Promise<boolean> {
  const { mirror } = context
  const joined = joinedWorkspaces(context)
  for (const { folder, project } of teamFolders(mirror)) {
    if (joined.includes(project)) continue
    await mirror.write(() => removeTeamFolder(mirror, folder))
    context.changed('handoffs', 'projects', 'status')
  }

  let isComplete = true
  for (const root of joined.filter(plan.isWanted)) {
    const problems = []
    try {
      if (!(await mirrorTeam(context, root, plan.isThorough))) isComplete = false
    } catch (error) {
      if (!(error instanceof BatonError) || context.signal.aborted) throw error
      problems.push({ path: error.path ?? root, message: error.message })
    }
    if (await setProblems(mirror, `team ${root}`, problems)) context.changed('status')
  }
  return isComplete
}

interface Survey {
  /** With the stamps to keep once their files are read. */
  listed: TeamFolder[]
  goneFolders: string[]
  goneFiles: string[]
  stale: StaleFile[]
}

async function mirrorTeam(context: Context, root: string, isThorough: boolean): Promise<boolean> {
  const first = survey(context, root, isThorough)
  if (first.stale.length < LONG_BACKLOG) return catchUp(context, root, first).then(() => true)
  const lock = `${context.places.mirrorPath}.team.lock`
  const release = isThorough ? await waitForLock(lock, context.signal) : tryLock(lock)
  if (!release) return false
  try {
    await catchUp(context, root, isThorough ? survey(context, root, true) : first)
    return true
  } finally {
    release()
  }
}

function survey({ mirror }: Context, root: string, isThorough: boolean): Survey {
  const memory = memoryOf(root)
  const own = teamFolders(mirror).filter(({ project }) => project === root)
  const stamps = new Map(own.map(({ folder, stamp }) => [folder, stamp]))
  const found: Survey = { listed: [], goneFolders: [], goneFiles: [], stale: [] }
  let checksLeft = ALWAYS_CHECKED

  for (const relativeFolder of handoffFoldersOf(memory)) {
    const folder = path.join(memory, relativeFolder)
    const stats = statOrNull(folder)
    if (!stats) continue
    const isListed = isThorough || stamps.get(folder) !== stampOf(stats)
    stamps.delete(folder)
    const rows = teamFilesIn(mirror, folder, isListed ? -1 : Math.max(checksLeft, 0))
    const known = new Map(rows.map((row) => [path.basename(row.path), row.stamp]))
    checksLeft -= rows.length
    if (isListed) found.listed.push({ folder, project: root, stamp: stampOf(stats) })

    const names = isListed
      ? namesInMemory(memory, relativeFolder).sort().reverse()
      : [...known.keys()]
    for (const name of names) {
      const file = `${relativeFolder}/${name}`
      const fileStats = idOf(file) === null ? null : statOrNull(path.join(folder, name))
      if (!fileStats) continue
      if (known.get(name) !== stampOf(fileStats))
        found.stale.push({ file, folder, stats: fileStats })
      known.delete(name)
    }
    for (const name of known.keys()) found.goneFiles.push(path.join(folder, name))
  }
  return { ...found, goneFolders: [...stamps.keys()] }
}

async function catchUp(context: Context, root: string, found: Survey): Promise<void> {
  const { mirror } = context
  const { listed, goneFolders, goneFiles, stale } = found
  const changeCount = goneFolders.length + goneFiles.length + stale.length
  if (changeCount + listed.length === 0) return
  await mirror.write(() => {
    for (const folder of goneFolders) removeTeamFolder(mirror, folder)
    for (const file of goneFiles) removeTeamFile(mirror, file)
    for (const folder of listed) saveTeamFolder(mirror, { ...folder, stamp: '' })
  })
  if (stale.length > 0) await readInBatches(context, root, stale)
  await mirror.write(() => listed.forEach((folder) => saveTeamFolder(mirror, folder)))
  if (changeCount > 0) context.changed('handoffs', 'projects', 'status', 'team')
}

async function readInBatches(context: Context, root: string, stale: StaleFile[]): Promise<void> {
  const { openFileMirror } = await import('./mirror-files')
  const mirrorFiles = await openFileMirror(context, root)
  const sizeOf = (files: StaleFile[]): number =>
    files.reduce((sum, { stats }) => sum + stats.size, 0)
  const progress =
    stale.length < LONG_BACKLOG
      ? null
      : trackProgress(context, 'indexing', sizeOf(stale), stale.length)
  let toldMs = performance.now()
  try {
    for (let at = 0; at < stale.length; at += BATCH_FILES) {
      const batch = stale.slice(at, at + BATCH_FILES)
      await mirrorFiles(batch)
      progress?.add({ bytes: sizeOf(batch), files: batch.length })
      if (performance.now() - toldMs > NEWS_EVERY_MS) {
        toldMs = performance.now()
        context.changed('handoffs', 'status')
      }
      await nextTurn(null, { signal: context.signal })
    }
  } finally {
    progress?.end()
  }
}

/** Whether no handoff has come or gone since the team was last mirrored. */
export function isTeamMirrored(mirror: Mirror, root: string): boolean {
  const stamps = new Map(teamFolders(mirror).map(({ folder, stamp }) => [folder, stamp]))
  return handoffFoldersOf(memoryOf(root))
    .map((relativeFolder) => path.join(memoryOf(root), relativeFolder))
    .every((folder) => {
      const stats = statOrNull(folder)
      return !stats || stamps.get(folder) === stampOf(stats)
    })
}
