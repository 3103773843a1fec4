import { formatPatch, OMIT_HEADERS, type StructuredPatchHunk } from 'diff'
import { diffHunks } from '../../../../shared/diff'
import type { Edit } from '../../../../shared/models/recovery'
import type { EditStep, PlacedChange } from '../log/steps'
import { readFromDisk } from './disk'

export interface Patch {
  text: string
  /** Made against the file as it is now, so `git apply` takes it. */
  applies: boolean
}

/** Two texts, and the line of the file at which they start. A null `before` is a new file. */
interface Comparison {
  before: string | null
  after: string
  firstLine: number
}

const CONTEXT_LINES = 3

/** An edit as a unified diff: against today's file if it is missing there, else as recorded. */
export function patchOf(step: EditStep, edit: Edit, folder: string | null): Patch {
  const disk = folder === null ? null : readFromDisk(folder, edit.path)
  const text = disk?.state === 'read' ? disk.text : null
  const canApply = disk !== null && disk.state !== 'unreadable' && !edit.isOnDisk
  if (step.isDeleted) {
    const hunks = canApply && text ? diffHunks(text, '', CONTEXT_LINES) : []
    return {
      text: withHeader(`a/${nameOf(edit.path)}`, '/dev/null', hunks),
      applies: hunks.length > 0,
    }
  }
  const after = canApply ? applied(step.changes, text) : null
  if (after !== null && after !== text) {
    return { text: format(edit.path, [{ before: text, after, firstLine: 1 }]), applies: true }
  }
  const recorded = step.changes.map((change) => asRecorded(change, step.replaced))
  return { text: format(edit.path, recorded), applies: false }
}

/** Null unless each change has exactly one place to go. */
function applied(changes: readonly PlacedChange[], original: string | null): string | null {
  const inFileStyle = (text: string): string =>
    original?.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text
  let text = original
  for (const { before, after, replacesAll } of changes) {
    if (before === null || (before === '' && !text)) {
      text = inFileStyle(after)
      continue
    }
    const parts = before === '' ? [] : (text?.split(inFileStyle(before)) ?? [])
    if (parts.length < 2 || (parts.length > 2 && !replacesAll)) return null
    text = parts.join(inFileStyle(after))
  }
  return text
}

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
