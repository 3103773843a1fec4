// Decides which of the sessions that hold some of a change are behind it.
import type { SessionRow } from '../db/sessions'
import type { Place, SessionLog } from '../recover/log/steps'
import type { TellingLine, Writing } from './written-lines'

export interface Candidate {
  row: SessionRow
  log: SessionLog
  writings: Map<TellingLine, Writing>
  /** Its call that made the commit. */
  commitCall: Place | null
}

/** Lines can be alike by chance, so a session needs two and this share of them, or else this many. */
const LEAST = { share: 0.25, lines: 10 }
/** A line of this length needs no second one. */
const DISTINCT_CHARS = 40

/**
 * Each with the lines that no better one holds. The one that made the commit comes first if it
 * wrote enough of it, and else last.
 */
export function chooseForChange(
  candidates: readonly Candidate[],
  { length }: readonly TellingLine[],
): Candidate[] {
  const least = Math.max(length > 1 ? 2 : 1, Math.min(LEAST.lines, length * LEAST.share))
  const rank = ({ writings, commitCall }: Candidate): number =>
    commitCall && writings.size >= least ? length + 1 : writings.size
  const taken = new Set<TellingLine>()
  const chosen: Candidate[] = []
  for (const candidate of candidates.toSorted((a, b) => rank(b) - rank(a))) {
    const writings = new Map([...candidate.writings].filter(([line]) => !taken.has(line)))
    if (writings.size < least && !candidate.commitCall) continue
    for (const line of writings.keys()) taken.add(line)
    chosen.push({ ...candidate, writings })
  }
  return chosen.sort((a, b) => rank(b) - rank(a))
}

/**
 * The writer of a line, then the one that made the commit. `lines` are the line and its neighbours,
 * the nearest first. Neighbours only confirm: a line typed by hand among a session's has no writer.
 */
export function chooseForLine(
  candidates: readonly Candidate[],
  lines: readonly TellingLine[],
): Candidate[] {
  const [own] = lines
  const standsAlone = lines.length === 1 || (own?.bare.length ?? 0) >= DISTINCT_CHARS
  const [writer] = candidates
    .filter(({ writings }) => own && writings.has(own))
    .filter(({ writings, commitCall }) => standsAlone || writings.size > 1 || commitCall)
    .sort((a, b) => b.writings.size - a.writings.size)
  const committer = candidates.find((one) => one.commitCall && one !== writer)
  return [writer ?? [], committer ?? []].flat().map((one) => ({
    ...one,
    writings: new Map([...one.writings].filter(([line]) => one === writer && line === own)),
  }))
}
