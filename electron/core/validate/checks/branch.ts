import { findBranch } from '../../git/branches'
import { mergeBase } from '../../git/reachability'
import { diffTrees } from '../../git/tree-diff'
import type { BranchName, Reference } from '../references/model'
import { code, commitName, shortSha } from '../wording'
import type { Repository } from '../workspace/repository'
import { editsOf, sharePresent } from './commit'
import { type Finding, holds, mayBeDone, unsure } from './finding'
import type { Inquiry } from './inquiry'
import type { Statement } from './statement'

const CONVENTIONAL =
  /^(?:feat|feature|fix|bugfix|hotfix|chore|refactor|spike|wip|exp|experiment|release|perf)\/[^.]+$/
const TRUNK = /^(?:\w+\/)?(?:main|master|trunk|dev|develop)$/
const MERGED_SHARE = 0.6

export async function checkBranch(
  inquiry: Inquiry,
  statement: Statement,
  reference: Reference<BranchName>,
): Promise<Finding | null> {
  const { repository } = inquiry.tree
  const { name, intent, isLabelled } = reference
  const isPossible =
    isLabelled ||
    /[/-]/.test(name) ||
    /\b(?:merge|rebase|check ?out|cherry-pick)\b/i.test(statement.text)
  if (!repository?.status.head || !isPossible || TRUNK.test(name) || intent === 'aside') return null
  const branch = `Branch ${code(name)}`
  if (findBranch(await repository.branches(), name))
    return intent === 'removes' ? null : holds(`${branch} exists.`)
  if (intent === 'removes' || (intent === 'adds' && statement.isOpen)) return null

  const tip = await inquiry.lastTipOf(name)
  if (!tip && !isLabelled && !CONVENTIONAL.test(name)) return null
  const merge = (await inquiry.history.since()).find(
    ({ subject }) => subject.startsWith('Merge') && subject.includes(name),
  )
  if (merge || (tip && (await isMerged(inquiry, repository, tip)))) {
    const finding = {
      evidence: `${branch} is gone, but its work was merged${merge ? ` by ${commitName(merge)}` : ''}.`,
    }
    const isToMerge =
      statement.isOpen && !statement.reportsWork && /\bmerge\b/i.test(statement.text)
    return isToMerge ? mayBeDone({ ...finding, commit: merge ?? null }) : holds(finding.evidence)
  }
  // Nothing says when a branch was deleted, and for an older entry it may have been long ago.
  if (tip && statement.section !== 'earlier')
    return {
      verdict: 'broken',
      evidence: `${branch} is gone, and was never merged. It was last at ${shortSha(tip)}.`,
    }
  // With a remote, or in a handoff that came by commit, it may be a branch of another clone.
  const isOnlyCopy =
    !repository.isShallow && !(await repository.branches()).some(({ isRemote }) => isRemote)
  const isReliedOn = isLabelled && statement.isOpen && /[/-]/.test(name) && !inquiry.base.ownCommit
  return isOnlyCopy && isReliedOn
    ? { verdict: 'broken', evidence: `${branch} is gone, and there is no sign that it was merged.` }
    : unsure(`${branch} was not found.`)
}

/** By history, or after a squash by content. A tip that git has since pruned cannot be shown to be lost. */
async function isMerged(
  inquiry: Inquiry,
  { git, status }: Repository,
  tip: string,
): Promise<boolean> {
  const commit = await inquiry.findCommit(tip)
  if (!commit || commit.isInHead) return true
  const fork = await mergeBase(git, tip, status.head ?? '')
  const edits = await editsOf(
    inquiry,
    fork === null ? commit.changes : await diffTrees(git, fork, tip),
  )
  return sharePresent(edits, 'now') >= MERGED_SHARE
}
