import { posix } from 'node:path'
import type { PlacedItem } from '../items'
import { type PathName, type Reference, referencesOf } from '../references'
import type { Workspace } from '../workspace'

/** An item, with what it names. */
export interface Statement extends PlacedItem {
  /** Speaks of work that was done, wholly or in part. */
  reportsWork: boolean
  /** Speaks of work that is still to do. */
  isOpen: boolean
  references: Reference[]
  paths: CitedPath[]
  /** Every file that it may be citing, by its path then. */
  files: string[]
}

export interface CitedPath {
  reference: Reference<PathName>
  /** None if the project never had it, and several if it is ambiguous. */
  matches: string[]
}

const MAX_MATCHES = 8
const MAX_REFERENCES = 400

export function statementsOf(workspace: Workspace, items: PlacedItem[]): Statement[] {
  return items.map((item) => statementOf(workspace, item))
}

function statementOf(workspace: Workspace, { text, line, section }: PlacedItem): Statement {
  // What a failed approach names is expected to be gone.
  const named = section === 'failedApproaches' ? [] : referencesOf(text).slice(0, MAX_REFERENCES)
  const paths = named.flatMap((reference) =>
    reference.kind === 'path' ? { reference, matches: matchesOf(workspace, reference.path) } : [],
  )
  // `App.tsx` could be a member of `App`, until a file of that name turns up.
  const asFiles = new Set(
    paths.filter(({ matches }) => matches.length > 0).map(({ reference }) => reference.written),
  )
  const references = named.filter(
    (reference) =>
      reference.kind === 'path' ||
      !asFiles.has(reference.written) ||
      /[:#]\D/.test(reference.written),
  )
  return {
    text,
    line,
    section,
    reportsWork: section === 'done' || section === 'partial',
    isOpen: section === 'nextSteps' || section === 'notDone' || section === 'partial',
    references,
    paths: paths.filter(({ matches }) => !matches.some(workspace.isHandoff)),
    files: [
      ...new Set(paths.flatMap(({ matches }) => (matches.length > MAX_MATCHES ? [] : matches))),
    ].filter((path) => !path.endsWith('/') && !workspace.isHandoff(path)),
  }
}

/** Narrows down the files that share a name, as far as the handoff gives grounds to. */
function matchesOf({ index, past, subject }: Workspace, written: string): string[] {
  const isSpelledOut = (path: string): boolean => subject.text.includes(path)
  const isInNamedFolder = (path: string): boolean =>
    path.includes('/') && isSpelledOut(`${posix.dirname(path)}/`)
  const preferences = [past.has, isSpelledOut, past.workOn, isInNamedFolder]
  return preferences.reduce((matches, isPreferred) => {
    const preferred =
      matches.length > 1 && matches.length <= MAX_MATCHES * 8 ? matches.filter(isPreferred) : []
    return preferred.length > 0 ? preferred : matches
  }, index.resolve(written))
}
