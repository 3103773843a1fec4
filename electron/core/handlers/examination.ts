import { existsSync } from 'node:fs'
import { recordsOf } from '../archive/records'
import type { Context } from '../context'
import type { FileRow } from '../db/files'
import { conversationProse } from '../db/messages'
import { type SessionRow, subagentFiles } from '../db/sessions'
import { damageWarnings } from '../db/warnings'
import { openGit } from '../git'
import { locate } from '../projects/locate'
import { movedTo } from '../projects/moves'
import type { Viewpoint } from '../prompt/session/state'
import type { Site } from '../recover/edits'
import { type Examination, examine } from '../recover/examine'
import { readSessionLog } from '../recover/log/read'
import type { SessionLog, Step } from '../recover/log/steps'
import { openWorkspace, type Workspace } from '../recover/workspace'
import { openTranscript } from '../sources/open-transcript'
import { formatOf } from '../transcripts'
import { toSession } from './session-view'

/** Where the user says a recorded folder is now. */
export const relocations = recordsOf<string>('relocation')

/** By the user's word, else by what Baton saw. */
export const relocationOf = (context: Context, from: string): string | null =>
  relocations.get(context.archive, from) ?? movedTo(context, from)

/** The composer asks again at every tick, mostly about the same bytes. */
const lastRead = new WeakMap<Context, { version: string; log: SessionLog }>()

export const viewpointOf = ({ places, clock }: Context): Viewpoint => ({
  home: places.home,
  nowMs: clock(),
})

export const workspaceAt = ({ signal }: Context, folder: string): Promise<Workspace> =>
  openWorkspace(openGit(folder, { signal }))

export async function examineSession(context: Context, row: SessionRow): Promise<Examination> {
  const session = await toSession(context, row)
  const [site, log] = await Promise.all([siteOf(context, row), logOf(context, row)])
  return examine(session, log, { ...site, branch: session.branch })
}

/** A folder that is gone may have been a worktree, so the repository above it proves nothing. */
export function recordedFolder({ cwd, worktree }: SessionRow): string | null {
  if (cwd === null || worktree === null) return worktree ?? cwd
  return existsSync(cwd) || !existsSync(worktree) ? worktree : cwd
}

async function siteOf(context: Context, row: SessionRow): Promise<Omit<Site, 'branch'>> {
  const from = recordedFolder(row)
  if (from === null) return { workspace: null, move: null }
  const to = relocationOf(context, from)
  if (to === null) return { workspace: await workspaceAt(context, from), move: null }
  return { workspace: await workspaceAt(context, locate(context, to).worktree), move: { from, to } }
}

async function logOf(context: Context, row: SessionRow): Promise<SessionLog> {
  const files: FileRow[] = [
    row,
    ...subagentFiles(context.mirror, row).filter(({ id }) => id !== row.id),
  ]
  const version = files.map(({ id, size, crc, source }) => `${id} ${size} ${crc} ${source}`).join()
  const known = lastRead.get(context)
  if (known?.version === version) return known.log
  const log = await readSessionLog(
    formatOf(row.agent),
    files.map((file) => ({ subagent: file.subagentId, open: () => openTranscript(context, file) })),
  )
  if (log.steps.length === 0) log.steps = stepsInMirror(context, row)
  log.isDamaged = damageWarnings(context.mirror, row.sessionId).length > 0
  lastRead.set(context, { version, log })
  return log
}

/** Of a transcript that is gone and has no copy, the mirror still holds what was said. */
function stepsInMirror({ mirror }: Context, row: SessionRow): Step[] {
  return conversationProse(mirror, row.id).map(({ kind, seq, atMs, text }): Step => {
    const said = { anchor: { subagent: null, seq }, atMs, text: text ?? '' }
    return kind === 'prompt'
      ? { kind, ...said, isInterjection: false }
      : { kind: 'reply', ...said, endsTurn: null }
  })
}
