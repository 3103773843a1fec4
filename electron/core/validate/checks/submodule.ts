// A submodule is a commit of another repository. The files inside it are checked like any others.
import { resolveCommit } from '../../git/objects'
import { isAncestor } from '../../git/reachability'
import { code, shortSha } from '../wording'
import type { Submodule } from '../workspace/working-tree'
import { type Finding, holds, mayBeDone, unsure } from './finding'
import type { Inquiry } from './inquiry'
import type { Statement } from './statement'

/** Without a checkout, or without the commit, only the commit itself can be shown to be there. */
async function contains({ tree }: Submodule, tip: string, commit: string): Promise<boolean> {
  const git = tree?.repository?.git
  if (tip === commit || !git) return tip === commit
  const [isKnown, isTipKnown] = await Promise.all(
    [commit, tip].map((one) => resolveCommit(git, one)),
  )
  return Boolean(isKnown && isTipKnown) && isAncestor(git, commit, tip)
}

export async function checkSubmodule(
  { changes, past }: Inquiry,
  { isOpen, reportsWork }: Statement,
  submodule: Submodule,
): Promise<Finding> {
  const { path, commit } = submodule
  const name = `Submodule ${code(path)}`
  const then = changes?.submoduleCommits.get(path) ?? commit
  if (reportsWork && past.workOn(path) === 'lost' && !submodule.tree?.uncommitted.size)
    return { verdict: 'broken', evidence: `${name} is back at ${shortSha(commit)}.` }
  if (then === commit || past.workOn(path)) return holds(`${name} is at ${shortSha(commit)}.`)
  const evidence = `${name} has moved from ${shortSha(then)} to ${shortSha(commit)}.`
  if (isOpen && !reportsWork) return mayBeDone({ evidence })
  const isForward = await contains(submodule, commit, then)
  return isForward || !reportsWork ? holds(evidence) : { verdict: 'changed', evidence }
}

/** Null for an id that no submodule knows. */
export async function checkSubmoduleCommit(
  { tree, changes }: Inquiry,
  { section, paths, isOpen }: Statement,
  sha: string,
): Promise<Finding | null> {
  for (const submodule of tree.submodules.values()) {
    const { path, commit: now } = submodule
    const then = changes?.submoduleCommits.get(path) ?? now
    const git = submodule.tree?.repository?.git
    const cited =
      [now, then].find((one) => one.startsWith(sha)) ?? (git && (await resolveCommit(git, sha)))
    if (!cited) continue
    const evidence = `Submodule ${code(path)} is at ${shortSha(now)}`
    if (cited === now) return holds(`${evidence}.`)
    const isAboutThePin = paths.some(({ matches }) => [path, `${path}/`].includes(matches.join()))
    if (await contains(submodule, now, cited)) {
      const later = `${evidence}, which is later than ${shortSha(cited)}.`
      if (!isAboutThePin) return holds(later)
      return cited === then ? { verdict: 'changed', evidence: later } : unsure(later, true)
    }
    if (!git)
      return { verdict: 'changed', evidence: `${evidence}, and no longer at ${shortSha(cited)}.` }
    const lacking = `${evidence}, which does not contain ${shortSha(cited)}.`
    const isReliedOn = section === 'done' || (await contains(submodule, then, cited))
    return isReliedOn ? { verdict: 'broken', evidence: lacking } : unsure(lacking, !isOpen)
  }
  return null
}
