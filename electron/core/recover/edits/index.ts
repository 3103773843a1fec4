import { groupBy } from '../../../../shared/group-by'
import type { Edit, OtherChange } from '../../../../shared/models/recovery'
import { isoOrNull } from '../../../../shared/time'
import { inTimeOrder } from '../log/read'
import type { EditStep, SessionLog } from '../log/steps'
import type { Workspace } from '../workspace'
import { mayHaveRun } from './chain'
import { type EditsByFile, type Evidence, gatherEvidence, type Rename } from './evidence'
import type { Judgement } from './judgement'
import { findOtherChanges } from './other-changes'
import { type Move, pathOfEdit } from './paths'
import { findShellEdits, hasUnknownContent, withoutScratch } from './shell-edits'
import { judgeFile } from './verdicts'

export interface Reconciliation {
  /** The log's edits, with those that its commands made. */
  steps: EditStep[]
  /** In the order of `steps`. */
  edits: Edit[]
  otherChanges: OtherChange[]
}

/** Where a session worked. */
export interface Site {
  workspace: Workspace | null
  move: Move | null
  /** The last one it recorded. */
  branch: string | null
}

/** Judges every edit against git and the working tree. It changes neither. */
export async function reconcile(log: SessionLog, site: Site): Promise<Reconciliation> {
  const { workspace, branch } = site
  const tried = await allEdits(log, site)
  const files = groupBy(tried, (edit) => pathOfEdit(edit, workspace?.folder ?? null, site.move))
  const moves = movesOf(files, site)
  const otherBranch = workspace?.status && workspace.status.branch !== branch ? branch : null
  const evidence =
    workspace?.exists && !workspace.isEmpty
      ? await gatherEvidence(workspace, files, moves, otherBranch)
      : new Map<string, Evidence>()

  const verdicts = new Map<EditStep, Edit>()
  const explained = new Set<string>()
  const removed = removedPaths(files, moves)
  const noEvidence = workspace?.isEmpty ? 'The folder is empty' : 'The folder is gone'
  for (const [path, ofFile] of files) {
    const wasRemoved = removed.some((other) => `${path}/`.startsWith(`${other}/`))
    const steps = withoutScratch(ofFile, evidence.get(path), wasRemoved)
    const judgements = judgeFile(steps, evidence.get(path) ?? noEvidence, otherBranch)
    for (const [index, judgement] of judgements.entries()) {
      const step = steps[index]
      if (!step) continue
      const from = formerPathOf(step, site)
      const detail = judgement.detail + (from === null ? '' : `, as a move from ${from}`)
      verdicts.set(step, {
        toolUseId: step.callId,
        path,
        ...judgement,
        detail,
        isLost: isLost(step, judgement),
        anchor: step.anchor,
        at: isoOrNull(step.atMs),
      })
      if (!judgement.isOnDisk || judgement.verdict === 'committed') continue
      explained
        .add(path)
        .add(evidence.get(path)?.renamedTo ?? path)
        .add(from ?? path)
    }
  }
  return {
    steps: tried.filter((step) => verdicts.has(step)),
    edits: tried.flatMap((step) => verdicts.get(step) ?? []),
    otherChanges: workspace ? await findOtherChanges(workspace, explained, log) : [],
  }
}

async function allEdits(log: SessionLog, { workspace, move }: Site): Promise<EditStep[]> {
  const byShell = workspace ? await findShellEdits(log, workspace.folder, move) : []
  if (byShell.length === 0) return log.edits
  return inTimeOrder([...log.edits, ...byShell].sort((a, b) => a.anchor.seq - b.anchor.seq))
}

function isLost(step: EditStep, { verdict, isOnDisk, isSuperseded }: Judgement): boolean {
  const isMissing = !isOnDisk && !isSuperseded && verdict !== 'unknown'
  return isMissing && mayHaveRun(step) && !hasUnknownContent(step)
}

/** The files and folders that the session deleted or moved away. */
function removedPaths(files: EditsByFile, moves: Rename[]): string[] {
  const deleted = [...files].filter(([, edits]) => edits.some(({ isDeleted }) => isDeleted))
  return [
    ...deleted.map(([path]) => path),
    ...moves.flatMap(({ renamedFrom }) => renamedFrom ?? []),
  ]
}

function formerPathOf(edit: EditStep, { workspace, move }: Site): string | null {
  if (edit.movedFrom === undefined) return null
  return pathOfEdit({ ...edit, path: edit.movedFrom }, workspace?.folder ?? null, move)
}

function movesOf(files: EditsByFile, site: Site): Rename[] {
  return [...files]
    .flatMap(([path, edits]) =>
      edits.filter(mayHaveRun).map((edit) => ({ path, renamedFrom: formerPathOf(edit, site) })),
    )
    .filter(({ renamedFrom }) => renamedFrom !== null)
}
