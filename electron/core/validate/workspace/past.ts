import { join } from 'node:path'
import { statOrNull } from '../../system/files'
import type { FoundBase } from '../base'
import { referencesOf } from '../references'
import { Source } from '../source/source'
import { savedAtMs, type Subject } from '../subject'
import type { Changes } from './changes'
import type { History } from './history'
import type { WorkingTree } from './working-tree'

/**
 * The files as they were when the handoff was written: those of its base, with the uncommitted
 * work laid over them. Where there is no base, the past is taken to be the present.
 */
export interface Past {
  isKnown: boolean
  /** True if no uncommitted work can have been missed, so that what is not here never was. */
  isComplete: boolean
  /** Paths that differ now, including those that have come or gone. */
  changed: Set<string>
  /** Null if neither the handoff nor a snapshot tells. */
  uncommitted: string[] | null
  has: (path: string) => boolean
  read: (path: string) => Promise<Source | null>
  /** Whether the file had uncommitted changes, and what is known of them. */
  workOn: (path: string) => Overlay['certainty'] | null
}

interface Overlay {
  /** `guessed` takes a later content for it. `lost`: the file is back at its base, and no copy was kept. */
  certainty: 'exact' | 'guessed' | 'lost'
  source: Source | null
  hasChanged: boolean
}

interface Evidence {
  subject: Subject
  base: FoundBase
  tree: WorkingTree
  changes: Changes
  history: History
}

export function unknownPast(tree: WorkingTree): Past {
  return {
    isKnown: false,
    isComplete: false,
    changed: new Set(),
    uncommitted: null,
    has: (path) => tree.paths.has(path),
    read: tree.load,
    workOn: () => null,
  }
}

export async function reconstructPast(evidence: Evidence): Promise<Past> {
  const { subject, base, tree, changes } = evidence
  const { snapshot, sighting, content } = subject
  const isAtBase = (head: string | null): boolean =>
    [base.described, base.ownCommit?.parents[0]].includes(head ?? '')
  const snapshotFits = snapshot && isAtBase(snapshot.head)
  // A sighting can come long after the writing, so its list may be short.
  const sighted = sighting && isAtBase(sighting.head) ? sighting.uncommitted : null
  const seen = new Map(snapshotFits ? snapshot.files.map((file) => [file.path, file]) : [])
  const isInside = (path: string): boolean => !path.split('/').includes('..')
  const stated = [...(content.uncommitted ?? []).filter(isInside), ...seen.keys()]
  const listed = new Set(
    [...stated, ...(sighted ?? [])].flatMap((path) => filesUnder(path, changes)),
  )
  // What the handoff's own commit took in is part of the base.
  for (const { path } of base.ownCommit?.changes ?? []) listed.delete(path)

  const overlays = new Map<string, Overlay>()
  await Promise.all(
    [...new Set([...listed, ...changes.oldBlobs.keys()])].map(async (path) => {
      const file = listed.has(path) ? seen.get(path) : undefined
      const overlay =
        file && file.kind !== 'unkept'
          ? overlayOf(
              'exact',
              file.kind === 'text' ? new Source(path, file.text) : null,
              tree.read(path),
            )
          : await inferOverlay(path, listed.has(path), evidence)
      if (overlay) overlays.set(path, overlay)
    }),
  )

  const changed = new Set(changes.oldBlobs.keys())
  for (const [path, { hasChanged }] of overlays) {
    if (hasChanged) changed.add(path)
    else changed.delete(path)
  }
  const has: Past['has'] = (path) => {
    const overlay = overlays.get(path)
    if (overlay) return overlay.source !== null
    return changes.oldBlobs.has(path) ? changes.oldBlobs.get(path) !== null : tree.paths.has(path)
  }
  const isListKnown = content.uncommitted !== null || Boolean(snapshotFits)
  return {
    isKnown: true,
    isComplete: base.ownCommit !== null || content.uncommitted?.length === 0,
    changed,
    uncommitted: isListKnown ? [...new Set(stated)] : null,
    has,
    async read(path) {
      const overlay = overlays.get(path)
      if (overlay) return overlay.source
      return changes.oldBlobs.has(path) ? changes.readOld(path) : tree.load(path)
    },
    workOn: (path) => overlays.get(path)?.certainty ?? null,
  }
}

/** `git status` shows an untracked folder as one line. */
function filesUnder(path: string, { oldBlobs }: Changes): string[] {
  return path.endsWith('/') ? [...oldBlobs.keys()].filter((file) => file.startsWith(path)) : [path]
}

function overlayOf(
  certainty: Overlay['certainty'],
  source: Source | null,
  now: Source | null,
): Overlay {
  return { certainty, source, hasChanged: source?.text !== now?.text }
}

function isListedAsPresent({ content, text }: Subject, path: string): boolean {
  const saysGone = (line: string): boolean =>
    /^\W*\w?[DR]\w?\s/.test(line) || referencesOf(line).some(({ intent }) => intent === 'removes')
  return (
    content.uncommitted?.includes(path) === true &&
    !text.split('\n').some((line) => line.includes(path) && saysGone(line))
  )
}

/** What can be worked out without a snapshot, from times on disk and from later commits. */
async function inferOverlay(
  path: string,
  isListed: boolean,
  evidence: Evidence,
): Promise<Overlay | null> {
  const { subject, base, tree, changes, history } = evidence
  const [{ content }, modifiedAtMs] = [subject, savedAtMs(subject)]
  const canBeWork =
    isListed ||
    (content.uncommitted?.length !== 0 && (!base.ownCommit || tree.uncommitted.has(path)))
  if (!canBeWork) return null

  const steps = (await history.stepsSince(path)).filter(
    ({ commit }) => commit.sha !== base.ownCommit?.sha,
  )
  const differsNow = changes.oldBlobs.has(path)
  const fileAtMs = statOrNull(join(tree.root, path))?.mtimeMs
  const ageMs = modifiedAtMs === null || fileAtMs === undefined ? 0 : modifiedAtMs - fileAtMs
  // A commit older than the handoff's file shows that the file's time is that of a copy or checkout.
  const isTimeTrue = steps.every(
    ({ commit }) => commit.sha === base.carrier?.sha || commit.at + 1000 > (modifiedAtMs ?? 0),
  )
  // A submodule's folder keeps its time when another commit is checked out in it.
  if (differsNow && ageMs > 0 && isTimeTrue && !tree.submodules.has(path))
    return overlayOf('exact', tree.read(path), tree.read(path))
  if (!isListed) return null

  const first = steps.at(-1)
  if (first) {
    // A later deletion is not the listed work, if the handoff lists the file as one that is there.
    if (first.newBlob === null && isListedAsPresent(subject, path)) return null
    const source = (await tree.repository?.readBlob(first.newBlob, path)) ?? null
    if (source || first.newBlob === null) return overlayOf('guessed', source, tree.read(path))
  }
  if (differsNow) return { certainty: 'guessed', source: tree.read(path), hasChanged: ageMs < 0 }
  // A base that was only inferred may already contain the work.
  if (base.source !== 'stated' || base.relation === 'missing') return null
  // Ignored since, or a folder.
  if (!tree.paths.has(path) && fileAtMs !== undefined) return null
  return {
    certainty: 'lost',
    source: tree.read(path) ?? new Source(path, '', 'binary'),
    hasChanged: true,
  }
}
