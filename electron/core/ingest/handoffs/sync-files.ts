import { lstatSync, realpathSync, type Stats, statSync } from 'node:fs'
import type { Context } from '../../context'
import { OUTDATED } from '../../db/files'
import { type HandoffFileRow, removeHandoffFile, saveHandoffFile } from '../../db/handoff-files'
import { handoffById } from '../../db/handoffs'
import { tidyPath } from '../../system/canonical-path'
import { isGone, relativeInside, stampOf } from '../../system/files'
import { cannotRead } from '../transcripts/listing'
import type { FoundFile } from './found'
import { handoffBytes } from './read-file'

/** Reads the files that changed, and notes those that are gone. Returns whether there were any. */
export async function syncFiles(
  context: Context,
  found: ReadonlyMap<string, FoundFile>,
  known: readonly HandoffFileRow[],
): Promise<boolean> {
  const { mirror } = context
  const unseen = new Map(known.map((row) => [row.path, row]))
  let hasChanged = false
  for (const file of [...found.values()].sort((a, b) => turnOf(a) - turnOf(b))) {
    context.signal.throwIfAborted()
    const before = unseen.get(file.path)
    const row = await readIfChanged(context, file, before, found)
    if (row) unseen.delete(file.path)
    if (!row || isSame(row, before)) continue
    await mirror.write(() => saveHandoffFile(mirror, row))
    hasChanged = true
  }
  if (unseen.size === 0) return hasChanged
  await mirror.write(() => {
    for (const gone of unseen.keys()) removeHandoffFile(mirror, gone)
  })
  return true
}

/** Main worktrees go first, so that a linked one can tell what it merely checked out. */
const turnOf = ({ earlierVersionOf, project, worktree }: FoundFile): number =>
  earlierVersionOf === undefined ? Number(project !== worktree) : 2

const isSame = (row: HandoffFileRow, before?: HandoffFileRow): boolean =>
  row.stamp === before?.stamp && row.problem === before.problem

/** Null if the file is gone, or is only another name for one that was found too. */
async function readIfChanged(
  context: Context,
  file: FoundFile,
  before: HandoffFileRow | undefined,
  found: ReadonlyMap<string, FoundFile>,
): Promise<HandoffFileRow | null> {
  const place = { path: file.path, project: file.project, worktree: file.worktree }
  let stats: Stats
  let stamp: string
  let bytes: Buffer
  try {
    stats = lstatSync(file.path)
    if (stats.isSymbolicLink()) {
      if (found.has(targetOf(file))) return null
      stats = statSync(file.path)
    }
    stamp = `${stampOf(stats)} ${file.worktree ?? ''} ${file.project ?? ''} ${String(file.isChosen)}`
    if (stamp === before?.stamp) return before
    bytes = handoffBytes(file.path)
  } catch (error) {
    if (isGone(error)) return null
    const problem = cannotRead(file.path, error).message
    return { ...place, stamp: '', handoffId: before?.handoffId ?? null, problem }
  }

  const { takeVersion } = await import('./take-version')
  const { id, problem } = await takeVersion(
    context,
    file,
    bytes,
    Math.floor(stats.mtimeMs),
    before?.stamp === OUTDATED,
  )
  const version = id === null ? undefined : handoffById(context.mirror, id)
  return {
    ...place,
    worktree: file.worktree ?? version?.worktree ?? null,
    // A refusal can pass, so such a file is read again each time.
    stamp: problem === null ? stamp : '',
    handoffId: file.earlierVersionOf === undefined ? id : null,
    problem,
  }
}

function targetOf({ path: link, worktree, isTrusted }: FoundFile): string {
  const target = tidyPath(realpathSync.native(link))
  if (isTrusted || (worktree !== null && relativeInside(worktree, target) !== null)) return target
  throw new Error('it is a link that leads out of the project')
}
