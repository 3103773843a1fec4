import { existsSync } from 'node:fs'
import type { Base, Claim, Validation, ValidationStatus } from '../../../shared/models/validation'
import type { GitOptions } from '../git/open'
import { noBase } from './base'
import { claimOf, type Inquiry, judge, openInquiry } from './checks'
import { unsure } from './checks/finding'
import { itemsOf } from './items'
import { unsourcedLines } from './sources'
import type { Subject } from './subject'
import { countVerdicts, summarise } from './summary'
import { citedCommit } from './wording'
import { openWorkspace } from './workspace'

export type Report = Omit<Validation, 'checkedAt'>

const LISTED_COMMITS = 20
const MIN_PATHS_TO_DOUBT_PROJECT = 3

/** Reads the repository and changes nothing in it. Nothing from the handoff is run. */
export async function validateHandoff(subject: Subject, options: GitOptions = {}): Promise<Report> {
  const { worktree } = subject
  if (worktree === null) return nothingChecked(subject, 'The handoff belongs to no project folder.')
  if (!existsSync(worktree))
    return nothingChecked(subject, `The folder ${worktree} does not exist.`)
  const inquiry = openInquiry(await openWorkspace(subject, worktree, options))
  if (isOtherProject(inquiry)) {
    return nothingChecked(
      subject,
      `None of the files that it names is in ${inquiry.tree.root}. It may describe another project.`,
    )
  }

  const [base, claims] = await Promise.all([
    describeBase(inquiry),
    Promise.all(inquiry.statements.map((statement) => judge(inquiry, statement))),
  ])
  const changedFiles = changedFilesOf(inquiry)
  const status = statusOf(inquiry, base, changedFiles, claims)
  return {
    path: subject.path,
    worktree: inquiry.tree.root,
    status,
    summary: summarise(status, base, changedFiles, claims),
    counts: countVerdicts(claims),
    notes: [...limitsOf(inquiry), ...unsourcedLines(subject, claims)],
    base,
    changedFiles,
    claims,
  }
}

function nothingChecked(subject: Subject, reason: string): Report {
  const { content, path, worktree } = subject
  const claims = itemsOf(subject).map((item) =>
    claimOf(item, [unsure('There is nothing to check it against.')]),
  )
  const { described, ownCommit, ...found } = noBase(reason)
  const base = {
    ...found,
    commits: [],
    branchThen: content.branch,
    branchNow: null,
    uncommittedThen: content.uncommitted,
    uncommittedNow: [],
  }
  return {
    path,
    worktree,
    status: 'unknown',
    summary: reason,
    counts: countVerdicts(claims),
    notes: [reason],
    base,
    changedFiles: [],
    claims,
  }
}

/** A handoff that was copied here from elsewhere would otherwise be broken throughout. */
function isOtherProject({ statements, base }: Inquiry): boolean {
  const cited = statements.flatMap(({ paths }) => paths)
  const files = new Set(
    cited.map(({ reference }) => reference.path).filter((path) => /\/.*\.\w+$/.test(path)),
  )
  return (
    base.relation === 'missing' &&
    files.size >= MIN_PATHS_TO_DOUBT_PROJECT &&
    cited.every(({ matches }) => matches.length === 0)
  )
}

async function describeBase({
  base,
  subject,
  history,
  tree,
  past,
  isHandoff,
}: Inquiry): Promise<Base> {
  const { described, ownCommit, ...found } = base
  const since = described === null ? [] : await history.since()
  const commits = since.filter(
    ({ sha, changes }) =>
      sha !== ownCommit?.sha &&
      !(changes.length > 0 && changes.every(({ path }) => isHandoff(path))),
  )
  const isWork = (path: string): boolean => !isHandoff(path)
  return {
    ...found,
    commitsSince:
      found.commitsSince === null ? null : found.commitsSince - (since.length - commits.length),
    commits: commits.slice(0, LISTED_COMMITS).map(citedCommit),
    branchThen: subject.content.branch ?? subject.snapshot?.branch ?? null,
    branchNow: tree.repository?.status.branch ?? null,
    uncommittedThen: past.uncommitted?.filter(isWork) ?? subject.content.uncommitted,
    uncommittedNow: [...tree.uncommitted].filter(isWork),
  }
}

function changedFilesOf({ past, changes, isHandoff }: Inquiry): string[] {
  return [...past.changed].filter((path) => !isHandoff(path) && !changes?.renames.has(path)).sort()
}

function statusOf(
  { past, tree }: Inquiry,
  base: Base,
  changedFiles: string[],
  claims: Claim[],
): ValidationStatus {
  const { broken, changed, holds } = countVerdicts(claims)
  if (broken + changed > 0) return 'drifted'
  const { isShallow, operation } = tree.repository ?? {}
  if (operation === 'rebase' || operation === 'bisect') return 'unknown'
  // In a full clone, a base that is gone shows that the history was rewritten.
  if (!past.isKnown)
    return base.relation === 'missing' && !isShallow && holds > 0 ? 'moved-on' : 'unknown'
  const hasMoved =
    changedFiles.length > 0 || base.commits.length > 0 || base.relation === 'diverged'
  return hasMoved ? 'moved-on' : 'current'
}

function limitsOf({ tree: { repository, notes }, base }: Inquiry): string[] {
  if (!repository) return notes
  const { isShallow, operation, status } = repository
  return [
    status.head === null &&
      'The repository has no commits yet. Claims are checked against the files as they are now.',
    base.relation === 'missing' && base.explanation,
    isShallow && 'This is a shallow clone, so older commits cannot be consulted.',
    operation && `A ${operation} is in progress, so the working tree is between two states.`,
  ].filter((note) => typeof note === 'string')
}
