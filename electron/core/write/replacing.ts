import { BatonError } from '../../../shared/errors'
import { WRAP_UP_MS } from '../../../shared/limits'
import type { HandoffContent } from '../../../shared/models/handoff'
import type { Agreement, WritableDialect } from '../../../shared/models/writing'
import { savedVersions } from '../archive/record-kinds'
import { keptVersion } from '../archive/versions'
import type { Context } from '../context'
import { handoffById } from '../db/handoffs'
import { readHandoff } from '../dialects'
import { hasPlaceholderNotes } from '../dialects/notes/traits'
import { versionIdOf } from '../ingest/handoffs/version-id'
import type { SeenFile } from './files'
import { type Job, shown } from './job'

/** The handoff that a file holds now. Its secrets are not hidden. */
export interface OldHandoff {
  /** Of its version. */
  id: string
  file: SeenFile
  text: string
  content: HandoffContent
  /** The session that wrote it, where a transcript or Baton's own write shows that. */
  writer: string | null
}

/** Null if the file is missing or empty. */
export function oldHandoffIn({ archive, mirror }: Context, file: SeenFile): OldHandoff | null {
  if (file.bytes === null) return null
  const reading = readHandoff({ path: file.path, bytes: file.bytes })
  if (reading.kind === 'refused') {
    const message = `Baton will not replace ${file.path}. ${reading.reason} Move it away first.`
    throw new BatonError('refused', message, { path: file.path })
  }
  if (reading.text.trim() === '') return null
  const id = versionIdOf(file.path, file.bytes)
  const writer = keptVersion(archive, id)?.sessionId ?? handoffById(mirror, id)?.sessionId ?? null
  return { id, file, text: reading.text, content: reading.content, writer }
}

export function askToReplace(context: Context, { file }: OldHandoff, what: string): Agreement {
  const question = `${shown(context, file.path)} ${what}. Replace it? Baton keeps a copy.`
  return { id: 'replace', question }
}

export function askIfOtherDialect(
  context: Context,
  old: OldHandoff | null,
  dialect: WritableDialect,
): Agreement[] {
  if (!old || old.content.dialect === dialect) return []
  return [askToReplace(context, old, `is in the ${old.content.dialect} dialect, not ${dialect}`)]
}

/** Text that neither Baton nor a known session saved may be a person's, whatever dialect it resembles. */
export function askIfHandWritten(context: Context, file: SeenFile): Agreement[] {
  const old = oldHandoffIn(context, file)
  if (!old || old.writer !== null || hasPlaceholderNotes(old.text)) return []
  if (savedVersions.get(context.archive, old.id)) return []
  return [askToReplace(context, old, 'may have been written or changed by hand')]
}

/** Signs that the draft comes from the wrong session. */
export function sourceWarnings({ context, examination, worktree }: Job, file: SeenFile): string[] {
  if (!examination) return []
  const { session, workspace } = examination
  if (workspace && workspace.folder !== worktree) {
    return [
      `Session ${session.id} worked in ${shown(context, workspace.folder)}, so its edits were not checked here.`,
    ]
  }
  const old = oldHandoffIn(context, file)
  if (!old || old.writer === session.id || hasPlaceholderNotes(old.text)) return []
  const leadMs = Date.parse(old.content.writtenAt ?? '') - Date.parse(session.endedAt ?? '')
  return leadMs > WRAP_UP_MS
    ? [`The old handoff is newer than session ${session.id}, from which this one is drawn.`]
    : []
}
