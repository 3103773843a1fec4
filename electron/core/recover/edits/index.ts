import type { Edit, OtherChange } from '../../../../shared/models/recovery'
import type { EditStep, SessionLog } from '../log/steps'
import type { Workspace } from '../workspace'
import { mayHaveRun } from './chain'
import { type EditsByFile, type Evidence, gatherEvidence, type Rename } from './evidence'
import { findOtherChanges } from './other-changes'
import { type Move, pathOfEdit } from './paths'
import { judgeFile } from './verdicts'

export interface Reconciliation {
  /** In the order of `log.edits`. */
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
  const files = byFile(log.edits, site)
  const moves = movesOf(files, site)
  const otherBranch = workspace?.status && workspace.status.branch !== branch ? branch : null
  const evidence = workspace?.exists
    ? await gatherEvidence(workspace, files, moves, otherBranch)
    : new Map<string, Evidence>()

  const verdicts = new Map<EditStep, Edit>()
  const explained = new Set<string>()
  for (const [path, steps] of files) {
    for (const [index, judgement] of judgeFile(steps, evidence.get(path), otherBranch).entries()) {
      const step = steps[index]
      if (!step) continue
      const at = step.atMs === null ? null : new Date(step.atMs).toISOString()
      const from = formerPathOf(step, site)
      const detail = judgement.detail + (from === null ? '' : `, as a move from ${from}`)
      verdicts.set(step, {
        toolUseId: step.callId,
        path,
        ...judgement,
        detail,
        anchor: step.anchor,
        at,
      })
      if (!judgement.isOnDisk || judgement.verdict === 'committed') continue
      explained
        .add(path)
        .add(evidence.get(path)?.renamedTo ?? path)
        .add(from ?? path)
    }
  }
  return {
    edits: log.edits.flatMap((step) => verdicts.get(step) ?? []),
    otherChanges: workspace ? await findOtherChanges(workspace, explained, log) : [],
  }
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

function byFile(edits: readonly EditStep[], { workspace, move }: Site): EditsByFile {
  const files: EditsByFile = new Map()
  for (const edit of edits) {
    const path = pathOfEdit(edit, workspace?.folder ?? null, move)
    const known = files.get(path)
    if (known) known.push(edit)
    else files.set(path, [edit])
  }
  return files
}
