import { findBranch } from '../../git/branches'
import type { Commit } from '../../git/commits'
import type { Source } from '../source/source'
import { code, commitName, shortSha } from '../wording'
import type { Workspace } from '../workspace'
import type { Finding } from './finding'

/** Why something that was true of a file no longer is. */
export type Cause =
  | { kind: 'commit'; commit: Commit }
  | { kind: 'stash' | 'branch'; name: string; source: Source | null }
  /** `uncommitted`: still true of HEAD. `discarded`: it was never committed. */
  | { kind: 'uncommitted' | 'discarded' | 'left-behind' | 'unknown' }

export type Test = (source: Source | null) => boolean

const MAX_STEPS = 60
const MAX_SHELVED = 300

/** With no paths, every file of the stashes and unmerged branches is tried. */
export async function causeOf(
  workspace: Workspace,
  paths: string[],
  wasTrue: Test,
): Promise<Cause> {
  const { tree, past, base, history } = workspace
  const { repository } = tree
  if (!repository?.status.head) return { kind: 'unknown' }
  const { readBlob, status } = repository

  for (const path of paths.filter((one) => tree.uncommitted.has(one))) {
    const committed = await readBlob(`${status.head ?? ''}:${path}`, path)
    if (wasTrue(committed) && !wasTrue(tree.read(path))) return { kind: 'uncommitted' }
  }
  for (const path of paths) {
    const steps = (await history.stepsSince(path)).slice(0, MAX_STEPS)
    const read = async (blob: string | null): Promise<Source | null> => readBlob(blob, path)
    const sides = await Promise.all(
      steps.map(({ oldBlob, newBlob }) => Promise.all([read(oldBlob), read(newBlob)])),
    )
    const step = steps[sides.findIndex(([before, after]) => wasTrue(before) && !wasTrue(after))]
    if (step) return { kind: 'commit', commit: step.commit }
  }
  const shelf = await findShelved(workspace, paths, wasTrue)
  if (shelf) return shelf
  for (const path of paths.filter(past.workOn)) {
    // A later commit of the file may have taken the work in.
    if ((await history.stepsSince(path)).length === 0 && !tree.submoduleOf(path))
      return { kind: 'discarded' }
  }
  return { kind: base.relation === 'diverged' ? 'left-behind' : 'unknown' }
}

/** The stash or unmerged branch where it is still true. The handoff's own branch comes first. */
export async function findShelved(
  { tree, history, subject, isHandoff }: Workspace,
  paths: string[],
  isTrue: Test,
): Promise<Cause | null> {
  const { repository } = tree
  if (!repository) return null
  const entries = (await history.shelved())
    .filter(({ path }) => (paths.length === 0 ? !isHandoff(path) : paths.includes(path)))
    .slice(0, MAX_SHELVED)
  const sources = await Promise.all(
    entries.map(({ blob, path }) => repository.readBlob(blob, path)),
  )
  const at = sources.findIndex(isTrue)
  const [entry, source = null] = [entries[at], sources[at]]
  if (!entry) return null

  // A commit on several branches is listed under just one of them.
  const { branch } = subject.content
  const own =
    entry.place.kind === 'branch' && branch && findBranch(await repository.branches(), branch)
  const isOnOwn = own && isTrue(await repository.readBlob(`${own.sha}:${entry.path}`, entry.path))
  return { ...entry.place, ...(isOnOwn && { name: own.name }), source }
}

/**
 * Whether the cause shows that a thing was there after the handoff was written. The handoff's own
 * commit may only be carrying the work that it describes, unless the handoff lists that work.
 */
export function isLaterLoss({ base, subject }: Workspace, cause: Cause, paths: string[]): boolean {
  if (cause.kind !== 'commit') return 'source' in cause
  const { uncommitted } = subject.content
  const isUnlisted = uncommitted !== null && !paths.some((path) => uncommitted.includes(path))
  return cause.commit.sha !== base.ownCommit?.sha || isUnlisted
}

/** `fact` is a sentence without its full stop, and `verb` what was done: "Removed". */
export function explain(
  { base, tree }: Workspace,
  fact: string,
  verb: string,
  cause: Cause,
): Pick<Finding, 'evidence' | 'commit'> {
  const why = (): string => {
    switch (cause.kind) {
      case 'commit':
        return `${verb} by ${commitName(cause.commit)}.`
      case 'uncommitted':
        return `${verb} in the working tree, not yet committed.`
      case 'stash':
        return `The work is in a stash, ${code(cause.name)}.`
      case 'branch': {
        const here = tree.repository?.status.branch
        return `The work is on branch ${code(cause.name)}${here ? `, not on ${code(here)}` : ''}.`
      }
      case 'discarded':
        return 'The work was uncommitted, and has been discarded.'
      case 'left-behind':
        return `The work is in ${shortSha(base.described ?? '')}, which HEAD does not contain.`
      case 'unknown':
        return ''
    }
  }
  return {
    evidence: `${fact}. ${why()}`.trim(),
    commit: cause.kind === 'commit' ? cause.commit : null,
  }
}

/** Finds the cause and puts it into words. */
export async function traced(
  workspace: Workspace,
  { fact, verb, paths, wasTrue }: { fact: string; verb: string; paths: string[]; wasTrue: Test },
): Promise<Pick<Finding, 'evidence' | 'commit'>> {
  return explain(workspace, fact, verb, await causeOf(workspace, [...new Set(paths)], wasTrue))
}
