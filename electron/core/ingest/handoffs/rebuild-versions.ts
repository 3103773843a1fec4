// What a handoff said after each recorded write, worked out from the transcript.
import { posix } from 'node:path'
import { keptVersion } from '../../archive/versions'
import type { Context } from '../../context'
import { fileById } from '../../db/files'
import type { HandoffWrite } from '../../db/handoff-files'
import { versionsOf } from '../../db/handoffs'
import { messageAt, resultOf } from '../../db/messages'
import { withReadBack } from '../../sources/read-back'
import { applyChanges } from '../../transcripts/apply-changes'
import type { Action, Change } from '../../transcripts/events'
import { plainWrites } from '../../transcripts/shell-writes'
import { canonicalPath } from '../../system/canonical-path'
import { findHandoffTarget, WRITE_SLACK_MS } from '../transcripts/written-handoffs'

export interface Rebuilt {
  write: HandoffWrite
  file: string
  text: string
  /** What the write found there, as opposed to what it left. */
  isBefore: boolean
}

interface Step {
  write: HandoffWrite
  file: string
  /** Empty where the call does not say what it wrote. */
  changes: Change[]
  appends: boolean
  startedMs: number
  /** The file as the agent recorded it before the write. */
  original: string | undefined
  result?: string | undefined
}

/** For writes in the order of their time. One that cannot be replayed exactly gives nothing. */
export function rebuildVersions(context: Context, writes: readonly HandoffWrite[]): Rebuilt[] {
  const calls = new Map(writes.map((write) => [`${write.fileId} ${write.seq}`, write]))
  const byFile = new Map<string, Step[]>()
  for (const step of [...calls.values()].flatMap((write) => readSteps(context, write)))
    byFile.set(step.file, [...(byFile.get(step.file) ?? []), step])
  return [...byFile.values()].flatMap((steps) => {
    replayForwards(context, steps)
    replayBackwards(context, steps)
    return steps.flatMap(({ write, file, original, result }, at) => {
      // Between two writes of one call, nobody saw the file.
      const isSeen = steps[at + 1]?.write !== write
      return [
        ...(original ? [{ write, file, text: original, isBefore: true }] : []),
        ...(result && isSeen ? [{ write, file, text: result, isBefore: false }] : []),
      ]
    })
  })
}

function replayForwards(context: Context, steps: Step[]): void {
  steps.forEach((step, at) => {
    const { changes, appends, original, file, startedMs } = step
    if (changes.length === 0) return
    const before =
      original ??
      (at > 0 ? steps[at - 1]?.result : keptText(context, file, (seenMs) => seenMs < startedMs))
    const isWhole = changes[0]?.before === null
    const isThere = appends && at === 0 && before?.endsWith(changes.at(-1)?.after ?? '')
    if (isWhole || (before !== undefined && !isThere))
      step.result = applyChanges(changes, before ?? null, appends)
  })
}

/** Where the first content is not known, the last can be: then the writes are taken back from there. */
function replayBackwards(context: Context, steps: Step[]): void {
  let after: string | undefined
  for (const step of steps.toReversed()) {
    const { changes, appends, file, write } = step
    const isNear = (seenMs: number): boolean =>
      Math.abs(seenMs - (write.doneMs ?? 0)) <= WRITE_SLACK_MS
    step.result ??= step === steps.at(-1) ? keptText(context, file, isNear) : after
    after =
      step.original ?? (step.result === undefined ? undefined : undo(changes, appends, step.result))
  }
}

function undo(changes: Change[], appends: boolean, text: string): string | undefined {
  if (
    changes.length === 0 ||
    changes.some(({ before, replacesAll }) => before === null || replacesAll)
  )
    return undefined
  const added = changes.map(({ after }) => after).join('')
  if (appends) return text.endsWith(added) ? text.slice(0, -added.length) : undefined
  const reversed = changes
    .toReversed()
    .map(({ before, after }) => ({ before: after, after: before ?? '', replacesAll: false }))
  return applyChanges(reversed, text, false)
}

/** The newest version of the file whose time fits. */
function keptText(
  { mirror, archive }: Context,
  file: string,
  fits: (seenMs: number) => boolean,
): string | undefined {
  const version = versionsOf(mirror, file).find(({ seenMs }) => fits(seenMs))
  return version && keptVersion(archive, version.id)?.bytes.toString()
}

function readSteps(context: Context, write: HandoffWrite): Step[] {
  const { mirror, places } = context
  const row = fileById(mirror, write.fileId)
  const message = messageAt(mirror, write.fileId, write.seq)
  const answer = message && resultOf(mirror, message)
  if (!row || !message || !answer) return []
  const [call, result] = withReadBack(context, row, (readBack) => [message, answer].map(readBack))
  if (call?.event.kind !== 'call') return []
  const { action, furtherActions = [] } = call.event
  const written = [action, ...furtherActions].flatMap(changesBy)
  const original =
    written.length === 1 && result?.event.kind === 'result' ? result.event.original : undefined
  return written.flatMap(({ path, changes, appends }) => {
    const wholeText = changes[0]?.before === null ? changes[0].after : ''
    const file = findHandoffTarget(path, wholeText, call.entry.cwd ?? row.cwd, places.home)
    return file === null
      ? []
      : {
          write,
          file: canonicalPath(file),
          changes,
          appends,
          original,
          startedMs: message.atMs ?? 0,
        }
  })
}

function changesBy(action: Action): (Pick<Step, 'changes' | 'appends'> & { path: string })[] {
  if (action.type === 'edit') return action.files.map((file) => ({ ...file, appends: false }))
  if (action.type !== 'command') return []
  return plainWrites(action.command).map(({ path, changes, by, isPartial }) => ({
    path:
      action.folder === undefined || posix.isAbsolute(path)
        ? path
        : posix.join(action.folder, path),
    changes,
    appends: isPartial && by !== 'sed',
  }))
}
