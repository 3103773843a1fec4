// Makes edits of the files that a session's commands wrote, so that they get verdicts like any other.
import path from 'node:path'
import { statOrNull } from '../../system/files'
import type { CommandStep, EditStep, SessionLog } from '../log/steps'
import type { Evidence } from './evidence'
import { isOutside, type Move, pathOfEdit } from './paths'
import type { ShellWrite } from '../../transcripts/shell-writes'

export interface ShellEdit extends EditStep, Pick<ShellWrite, 'by' | 'isPartial'> {
  /** When the session went on, so the command was over. Null if it never did. */
  untilMs: number | null
}

export const isShellEdit = (edit: EditStep): edit is ShellEdit => 'by' in edit

/** A command wrote the file, and does not say with what. */
export const hasUnknownContent = (edit: EditStep): edit is ShellEdit =>
  isShellEdit(edit) && !edit.isDeleted && edit.changes.length === 0

/** Nothing of what the file held is left. */
export const replacesFile = (edit: EditStep): boolean =>
  isShellEdit(edit) ? !edit.isPartial : !!edit.isDeleted || edit.changes[0]?.before === null

/** Spares most commands the parser, and many sessions its loading. */
const MAY_WRITE = />(?!&|\s*\/dev\/)|\b(sed|tee|cp|mv|rm)\s/

/** Those inside the worktree at `root`. Each conversation's are in their order. */
export async function findShellEdits(
  log: SessionLog,
  root: string,
  move: Move | null,
): Promise<ShellEdit[]> {
  const commands = [log, ...log.subagents].flatMap(({ steps }) =>
    steps.flatMap((step, at) =>
      step.kind === 'command' && MAY_WRITE.test(step.command)
        ? { step, untilMs: steps[at + 1]?.atMs ?? null }
        : [],
    ),
  )
  if (commands.length === 0) return []
  const { plainWrites } = await import('../../transcripts/shell-writes')
  const isFolder = (edit: EditStep): boolean =>
    edit.path.endsWith('/') ||
    !!statOrNull(path.resolve(root, pathOfEdit(edit, root, move)))?.isDirectory()

  return commands.flatMap(({ step, untilMs }) =>
    plainWrites(step.command).flatMap((write) => {
      const edit = asEdit(write, step, untilMs)
      if (write.source !== undefined && isFolder(edit)) {
        edit.path = path.posix.join(edit.path, path.posix.basename(write.source))
      }
      const file = pathOfEdit(edit, root, move)
      const isOfWork = !isOutside(file) && !/(^|\/)\.git\//.test(file)
      return isOfWork && (edit.isDeleted || !isFolder(edit)) ? edit : []
    }),
  )
}

function asEdit(
  { path, by, isPartial, changes, source }: ShellWrite,
  { anchor, atMs, callId, cwd, outcome }: CommandStep,
  untilMs: number | null,
): ShellEdit {
  return {
    kind: 'edit',
    ...{ anchor, atMs, untilMs, callId, cwd, path, by, isPartial },
    // A command line can fail after it wrote, as `sed -i … && npm test` does, so the disk decides.
    outcome: outcome === 'failed' ? 'unanswered' : outcome,
    changes: changes.map((change) => ({ ...change, surroundings: null })),
    ...(by === 'rm' && { isDeleted: true }),
    ...(by === 'mv' && source !== undefined && { movedFrom: source }),
    ...{ replaced: null, error: '', isRewound: false },
  }
}

/**
 * Leaves out what commands did to a file that git does not know, unless the file is there or its
 * text was lost. Those are backups, logs and build output. `wasRemoved`: the session took it away.
 */
export function withoutScratch(
  edits: readonly EditStep[],
  evidence: Evidence | undefined,
  wasRemoved: boolean,
): EditStep[] {
  const isOnDisk = evidence ? evidence.disk.state !== 'absent' : !wasRemoved
  return edits.filter((edit) => {
    if (!isShellEdit(edit)) return true
    if (evidence?.renamedTo) return edit.changes.length > 0
    if (evidence?.isInHead || evidence?.onBranch || evidence?.nextCommits.has(edit)) return true
    if (edit.isDeleted) return false
    return isOnDisk || (!wasRemoved && edit.by !== 'sed' && edit.changes.length > 0)
  })
}
