import { existsSync } from 'node:fs'
import { isProblem } from '../../../shared/format/validation'
import type { Base, Claim, Validation, ValidationStatus } from '../../../shared/models/validation'
import { TOO_LONG } from '../dialects/document/parse'
import type { GitOptions } from '../git/open'
import { noBase } from './base'
import { claimOf, type Inquiry, judge, openInquiry } from './checks'
import { unsure } from './checks/finding'
import { findForerunners } from './forerunners'
import { itemsOf, type PlacedItem } from './items'
import { unsourcedLines } from './sources'
import type { Subject } from './subject'
import { countVerdicts, summarise } from './summary'
import { citedCommit } from './wording'
import { openWorkspace } from './workspace'
import { openWorkingTree } from './workspace/working-tree'

export type Report = Omit<Validation, 'checkedAt'>

const LISTED_COMMITS = 20
const MIN_PATHS_TO_DOUBT_PROJECT = 3
const OLDER_LINES =
  'Lines that an earlier version already had are compared with the workspace of that time.'
const OLDER_THAN_VERSION = 'The line is older than this version, and may have been kept as history.'

/** Reads the repository and changes nothing in it. Nothing from the handoff is run. */
export async function validateHandoff(subject: Subject, options: GitOptions = {}): Promise<Report> {
  const { worktree } = subject
  if (worktree === null) return nothingChecked(subject, 'The handoff belongs to no project folder.')
  if (!existsSync(worktree))
    return nothingChecked(subject, `The folder ${worktree} does not exist.`)
  const items = itemsOf(subject)
  const tree = await openWorkingTree(worktree, options)
  const inquiry = openInquiry(await openWorkspace(subject, tree), items)
  if (isOtherProject(inquiry)) {
    return nothingChecked(
      subject,
      `None of the files that it names is in ${inquiry.tree.root}. It may describe another project.`,
    )
  }

  const [base, latest, inherited] = await Promise.all([
    describeBase(inquiry),
    judgeAll(inquiry),
    inheritedProblems(inquiry, items),
  ])
  const claims = latest.map((claim, at) => {
    const older = inherited.get(at)
    return older && claim.verdict !== 'broken' ? older : claim
  })
  const olderCount = claims.filter((claim, at) => claim !== latest[at]).length
  const changedFiles = changedFilesOf(inquiry)
  const status = statusOf(inquiry, base, changedFiles, claims)
  return {
    path: subject.path,
    worktree: inquiry.tree.root,
    status,
    summary: summarise(status, base, changedFiles, claims),
    counts: countVerdicts(claims),
    notes: [
      ...limitsOf(inquiry),
      ...(olderCount > 0 ? [OLDER_LINES] : []),
      ...unsourcedLines(subject, claims),
    ],
    base,
    changedFiles,
    claims,
  }
}

const judgeAll = (inquiry: Inquiry): Promise<Claim[]> =>
  Promise.all(inquiry.statements.map((statement) => judge(inquiry, statement)))

/** By an item's index: what is wrong with it, counted from the earlier version that first had it. */
async function inheritedProblems(
  inquiry: Inquiry,
  items: PlacedItem[],
): Promise<Map<number, Claim>> {
  const problems = new Map<number, Claim>()
  for (const forerunner of await findForerunners(inquiry, items)) {
    const workspace = await openWorkspace(forerunner.subject, inquiry.tree)
    const claims = await judgeAll(openInquiry(workspace, forerunner.items))
    // Only git had the earlier version, and this one came committed: its author may have known.
    const isHindsight = inquiry.base.ownCommit !== null && !forerunner.subject.sighting
    for (const [at, item] of forerunner.items.entries()) {
      const claim = claims[at]
      if (!claim || !isProblem(claim) || (isHindsight && item.section === 'earlier')) continue
      problems.set(items.indexOf(item), isHindsight ? inHindsight(claim) : claim)
    }
  }
  return problems
}

function inHindsight(claim: Claim): Claim {
  if (claim.verdict !== 'broken') return claim
  return {
    ...claim,
    verdict: 'changed',
    evidence: `${claim.evidence} ${OLDER_THAN_VERSION}`,
    reclassifiedAs: claim.section === 'done' ? 'partial' : null,
  }
}

function nothingChecked(subject: Subject, reason: string): Report {
  const { content, path, worktree } = subject
  const claims = itemsOf(subject).map((item) =>
    claimOf(item, [unsure('There is nothing to check it against.')]),
  )
  const { described, ownCommit, carrier, ...found } = noBase(reason)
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
  const { described, ownCommit, carrier, ...found } = base
  const since = described === null ? [] : await history.since()
  const isWork = (path: string): boolean => !isHandoff(path)
  const carriesLaterWork = carrier?.changes.some(
    ({ path }) => isWork(path) && past.changed.has(path),
  )
  const commits = since.filter(
    ({ sha, changes }) =>
      sha !== ownCommit?.sha &&
      (sha !== carrier?.sha || carriesLaterWork) &&
      !(changes.length > 0 && changes.every(({ path }) => isHandoff(path))),
  )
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

function limitsOf({ tree, base, subject }: Inquiry): string[] {
  const { repository } = tree
  const notes = [
    ...subject.content.warnings.filter((warning) => warning.startsWith(TOO_LONG)),
    ...tree.notes,
  ]
  if (!repository) return notes
  const { isShallow, operation, status } = repository
  return [
    ...notes,
    status.head === null &&
      'The repository has no commits yet. Claims are checked against the files as they are now.',
    base.relation === 'missing' && base.explanation,
    isShallow && 'This is a shallow clone, so older commits cannot be consulted.',
    operation && `A ${operation} is in progress, so the working tree is between two states.`,
  ].filter((note) => typeof note === 'string')
}
