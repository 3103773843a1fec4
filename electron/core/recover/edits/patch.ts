import { formatPatch, OMIT_HEADERS, type StructuredPatchHunk } from 'diff'
import { diffHunks } from '../../../../shared/diff'
import type { Edit } from '../../../../shared/models/recovery'
import { applyChanges } from '../../transcripts/apply-changes'
import type { EditStep, PlacedChange } from '../log/steps'
import type { Workspace } from '../workspace'
import { mayHaveRun } from './chain'
import { readFromDisk } from './disk'
import { FileText, plain } from './file-text'
import { presenceOf } from './presence'
import { hasUnknownContent, isShellEdit, replacesFile } from './shell-edits'

export interface Patch {
  /** Empty if a command wrote the file and does not say with what. */
  text: string
  /** Made against the file as it is now, so `git apply` takes it. */
  applies: boolean
  editCount: number
  /** Lost edits that it leaves out, because the file has no place for them any more. */
  leftOutCount: number
}

/** Which edits are wanted: those of one call, or without a call all the lost ones of a file. */
export interface WantedEdits {
  toolUseId?: string | undefined
  path?: string | undefined
}

interface Examined {
  log: { edits: readonly EditStep[] }
  edits: readonly Edit[]
  workspace: Workspace | null
}

/** One of a file's edits, as recorded and as judged. */
interface FileEdit {
  step: EditStep
  edit: Edit
  isWanted: boolean
}

/** Two texts, and the line of the file at which they start. A null `before` is a new file. */
interface Comparison {
  before: string | null
  after: string
  firstLine: number
}

const CONTEXT_LINES = 3

/** A unified diff: against today's files of what is missing there, else as recorded. Null for no edit. */
export function makePatch({ log, edits, workspace }: Examined, wanted: WantedEdits): Patch | null {
  const files = new Map<string, FileEdit[]>()
  for (const [at, edit] of edits.entries()) {
    const step = log.edits[at]
    if (!step || (wanted.path ?? edit.path) !== edit.path) continue
    if (wanted.toolUseId !== undefined && wanted.toolUseId !== edit.toolUseId) continue
    const isWanted = wanted.toolUseId !== undefined || edit.isLost
    // An edit that seems to be on disk may have taken out what a lost one brings back.
    const followsLost = files.has(edit.path) && mayHaveRun(step) && !step.isRewound
    if (!isWanted && !followsLost) continue
    files.set(edit.path, [...(files.get(edit.path) ?? []), { step, edit, isWanted }])
  }
  if (files.size === 0) return null
  const folder = workspace?.exists && !workspace.isEmpty ? workspace.folder : null
  const patches = [...files].map(([path, ofFile]) => patchOfFile(path, ofFile, folder))
  return {
    text: patches.map(({ text }) => text).join(''),
    applies: patches.every(({ applies }) => applies),
    editCount: patches.reduce((sum, { editCount }) => sum + editCount, 0),
    leftOutCount: patches.reduce((sum, { leftOutCount }) => sum + leftOutCount, 0),
  }
}

function patchOfFile(path: string, all: FileEdit[], folder: string | null): Patch {
  const edits = all.filter(({ step }) => !hasUnknownContent(step))
  const wanted = edits.filter(({ isWanted }) => isWanted)
  const disk = folder === null ? null : readFromDisk(folder, path)
  if (disk && disk.state !== 'unreadable' && wanted.some(({ edit }) => !edit.isOnDisk)) {
    const before = disk.state === 'read' ? disk.text : null
    const { after, leftOutCount } = replayAll(edits, before)
    if (after !== before) {
      const text =
        after === null
          ? deletion(path, before ?? '')
          : format(path, [{ before, after, firstLine: 1 }])
      return { text, applies: true, editCount: wanted.length - leftOutCount, leftOutCount }
    }
  }
  const recorded = wanted.map(({ step }) =>
    step.isDeleted
      ? deletion(path, '')
      : format(
          path,
          step.changes.map((change) => asRecorded(change, step.replaced)),
        ),
  )
  return { text: recorded.join(''), applies: false, editCount: wanted.length, leftOutCount: 0 }
}

function replayAll(
  edits: FileEdit[],
  original: string | null,
): { after: string | null; leftOutCount: number } {
  let text = original
  let leftOutCount = 0
  const isThere = (step: EditStep): boolean =>
    text !== null && presenceOf(step, new FileText(plain(text))) === 'present'
  for (const [at, { step, isWanted }] of edits.entries()) {
    if (!isWanted && (replacesFile(step) || isThere(step))) continue
    // A call that was cut off and made again counts once.
    if (step.outcome === 'unanswered' && edits.slice(at + 1).some(repeats(step))) continue
    // Undefined unless each change has exactly one place to go.
    const next = step.isDeleted ? null : applyChanges(step.changes, text, isShellEdit(step))
    if (next !== undefined) text = next
    else if (isWanted && !isThere(step)) leftOutCount++
  }
  return { after: text, leftOutCount }
}

function repeats(earlier: EditStep): (later: FileEdit) => boolean {
  const texts = ({ changes }: EditStep): string =>
    JSON.stringify(changes.map(({ before, after }) => [before, after]))
  return ({ step }) => texts(step) === texts(earlier)
}

const deletion = (path: string, text: string): string =>
  withHeader(`a/${nameOf(path)}`, '/dev/null', diffHunks(text, '', CONTEXT_LINES))

function asRecorded(
  { before, after, surroundings }: PlacedChange,
  replaced: string | null,
): Comparison {
  if (before === null) return { before: replaced || null, after, firstLine: 1 }
  const lineEnd = [before, after].every((text) => text === '' || text.endsWith('\n')) ? '' : '\n'
  const { lead, trail, firstLine } = surroundings ?? { lead: '', trail: lineEnd, firstLine: 1 }
  return { before: lead + before + trail, after: lead + after + trail, firstLine }
}

function format(path: string, comparisons: Comparison[]): string {
  const hunks = comparisons.flatMap(({ before, after, firstLine }) =>
    diffHunks(before ?? '', after, CONTEXT_LINES).map((hunk) => ({
      ...hunk,
      oldStart: hunk.oldStart + firstLine - 1,
      newStart: hunk.newStart + firstLine - 1,
    })),
  )
  const name = nameOf(path)
  const source = comparisons[0]?.before === null ? '/dev/null' : `a/${name}`
  return withHeader(source, `b/${name}`, hunks)
}

const nameOf = (path: string): string => path.replace(/^\//, '')

function withHeader(source: string, target: string, hunks: StructuredPatchHunk[]): string {
  const unnamed = { oldFileName: '', newFileName: '', oldHeader: undefined, newHeader: undefined }
  return `--- ${source}\n+++ ${target}\n${formatPatch({ ...unnamed, hunks }, OMIT_HEADERS)}`
}
