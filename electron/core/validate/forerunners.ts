// A line that an earlier version already had describes the workspace of that time. Without this,
// adding one line to a handoff would clear the flags on all the others.
import { MAX_HANDOFF_BYTES } from '../../../shared/limits'
import type { HandoffContent } from '../../../shared/models/handoff'
import { readHandoff } from '../dialects'
import { readDate } from '../dialects/values/dates'
import { readBlobs } from '../git/objects'
import type { PlacedItem } from './items'
import { lineMark, lineMarks } from './line-marks'
import type { Subject, VersionRecord } from './subject'
import type { Workspace } from './workspace'
import { latestEdits } from './workspace/history'

/** An earlier version that this one continues, as a subject, with the items that it had first. */
export interface Forerunner {
  subject: Subject
  items: PlacedItem[]
}

interface EarlierVersion extends VersionRecord {
  atMs: number
  lines: string[]
  stated: Pick<HandoffContent, 'commit' | 'writtenAt' | 'hasTimeOfDay'>
}

/** A version that keeps less of the one before it is a new handoff. */
const KEPT_SHARE = 2 / 3
const MAX_FORERUNNERS = 6

export async function findForerunners(
  workspace: Workspace,
  items: PlacedItem[],
): Promise<Forerunner[]> {
  const { subject } = workspace
  const versions = [...seenVersions(subject), ...(await committedVersions(workspace))]
  const source = subject.text.split('\n')
  const headings = source.filter((line) => line.startsWith('#')).map(lineMark)
  const unplaced = new Set(items)
  return versions
    .sort((a, b) => a.atMs - b.atMs)
    .flatMap(({ atMs, lines, stated, ...record }) => {
      const had = new Set(lines)
      // With a new entry in a log, the older ones are history.
      const isSameEntry = headings.every((mark) => had.has(mark))
      const own = [...unplaced].filter(
        ({ line, section }) =>
          had.has(lineMark(source[line - 1] ?? '')) && (isSameEntry || section !== 'earlier'),
      )
      for (const item of own) unplaced.delete(item)
      const content = { ...subject.content, ...stated }
      const earlier = { ...subject, ...record, content, modifiedAtMs: null }
      return own.length > 0 ? { subject: earlier, items: own } : []
    })
    .slice(0, MAX_FORERUNNERS)
}

/** Those that Baton saw on disk, back to the last rewrite. */
function seenVersions({ seenBefore = [], text, content }: Subject): EarlierVersion[] {
  const versions: EarlierVersion[] = []
  let newer = new Set(lineMarks(text))
  for (const record of seenBefore.toReversed()) {
    const { lines, stated, savedMs } = record.sighting
    const kept = lines.filter((mark) => newer.has(mark))
    if (stated.commit !== content.commit || kept.length < lines.length * KEPT_SHARE) break
    versions.push({ ...record, lines, stated, atMs: savedMs })
    newer = new Set(lines)
  }
  return versions
}

/** It starts a new entry, with or without a heading. */
const opensWithDate = (line: string): boolean => readDate(line.slice(0, 40), 1, []) !== null

/** Those that only git has. Of these, only one that was added to with no new date is continued. */
async function committedVersions({ subject, ownPath, tree }: Workspace): Promise<EarlierVersion[]> {
  const { repository } = tree
  if (!repository?.status.head || ownPath === null || !tree.paths.has(ownPath)) return []
  const edits = (await latestEdits(repository.git, ownPath)).flatMap(({ at, changes }) =>
    changes.flatMap(({ path, newBlob }) =>
      path === ownPath && newBlob ? { at, blob: newBlob } : [],
    ),
  )
  const blobs = await readBlobs(
    repository.git,
    edits.map(({ blob }) => blob),
    MAX_HANDOFF_BYTES,
  )
  const own = edits.findIndex(({ blob }) => subject.isThisVersion(blobs.get(blob) ?? Buffer.of()))
  const present = new Set(lineMarks(subject.text))
  const datedLines = subject.text.split('\n').filter(opensWithDate).map(lineMark)
  const versions: EarlierVersion[] = []
  for (const { at, blob } of edits.slice(own + 1)) {
    const bytes = blobs.get(blob)
    const lines = lineMarks(new TextDecoder().decode(bytes))
    if (!bytes || !lines.every((mark) => present.has(mark))) break
    if (datedLines.some((mark) => !lines.includes(mark))) break
    const reading = readHandoff({ path: subject.path, bytes })
    if (reading.kind !== 'read') break
    const { commit, writtenAt, hasTimeOfDay } = reading.content
    const now = subject.content
    if ((commit ?? now.commit) !== now.commit || (writtenAt ?? now.writtenAt) !== now.writtenAt)
      break
    if (subject.seenBefore?.some(({ isThisVersion }) => isThisVersion(bytes))) continue
    versions.push({
      isThisVersion: (other) => other.equals(bytes),
      snapshot: null,
      sighting: undefined,
      atMs: at,
      lines,
      stated: { commit, writtenAt, hasTimeOfDay },
    })
  }
  return versions
}
