import { listBranches } from '../../git/branches'
import type { RawChange } from '../../git/raw-log'
import type { CommitName, Reference } from '../references/model'
import { type Edit, editBetween, fateOf, hasEdit, sizeOf, undoingOf } from '../source/edit'
import type { Source } from '../source/source'
import { code, commitName, shortSha } from '../wording'
import { traced } from './cause'
import type { FoundCommit } from './commit-lookup'
import { atOldLine, type Finding, holds, mayBeDone, unsure } from './finding'
import type { Inquiry } from './inquiry'
import type { Statement } from './statement'
import { checkSubmoduleCommit } from './submodule'

/** A commit's change to one file, with that file then and now. */
interface FileEdit {
  path: string
  /** As it was made, and as far as it still stood when the handoff was written. */
  made: Edit
  standing: Edit
  then: Source | null
  now: Source | null
}

const MAX_FILES = 40
const PRESENT_SHARE = 0.6
/** A commit is not undone unless more of its files than this have changed. */
const TOUCHED_SHARE = 0.25

export async function checkCommit(
  inquiry: Inquiry,
  statement: Statement,
  reference: Reference<CommitName>,
): Promise<Finding | null> {
  const commit = await inquiry.findCommit(reference.sha)
  if (!commit) {
    const isCited = reference.intent !== 'aside' && reference.intent !== 'removes'
    const inSubmodule = isCited && (await checkSubmoduleCommit(inquiry, statement, reference.sha))
    if (inSubmodule) return inSubmodule
    const isCommitLike =
      reference.isLabelled ||
      (reference.isCode && /^(?=.*\d)(?=.*[a-f])(?:.{7,12}|.{40}|.{64})$/.test(reference.sha))
    return isCommitLike
      ? unsure(`Commit ${shortSha(reference.sha)} was not found in this repository.`)
      : null
  }
  if (reference.intent === 'aside' || reference.intent === 'removes') return null
  const inHead = holds(`${commitName(commit)} is in HEAD's history.`)
  const touched = commit.changes.filter(({ path }) => inquiry.past.changed.has(path)).length
  const isLargelyUntouched =
    inquiry.past.isKnown && touched <= commit.changes.length * TOUCHED_SHARE
  if (commit.isInHead && isLargelyUntouched) return inHead

  const edits = await editsOf(inquiry, commit.changes)
  const wasPresent = sharePresent(edits, 'then') >= PRESENT_SHARE
  const isPresent = sharePresent(edits, 'now') >= PRESENT_SHARE
  if (commit.isInHead && !inquiry.past.isKnown)
    return isPresent ? inHead : checkRevertedByName(inquiry, commit, inHead)
  if (isPresent && !wasPresent && statement.isOpen && !statement.reportsWork) {
    return mayBeDone({
      evidence: `The changes of ${commitName(commit)} are in the working tree now.`,
    })
  }
  if (commit.isInHead) return (await checkUndone(inquiry, statement, commit, edits)) ?? inHead
  const rebased = holds(
    `${commitName(commit)} was rebased or squashed: its changes are in the working tree.`,
  )
  if (isPresent) return rebased
  if (await hasLanded(inquiry, commit, edits))
    return (await checkUndone(inquiry, statement, commit, edits)) ?? rebased
  return checkOutsideHead(inquiry, statement, commit, wasPresent)
}

export async function editsOf(inquiry: Inquiry, changes: RawChange[]): Promise<FileEdit[]> {
  const { tree, past, successorOf, isHandoff } = inquiry
  const files = changes.filter(({ path }) => !isHandoff(path)).slice(0, MAX_FILES)
  return Promise.all(
    files.map(async ({ path, oldBlob, newBlob }) => {
      const [before = null, after = null, then, now] = await Promise.all([
        tree.repository?.readBlob(oldBlob, path),
        tree.repository?.readBlob(newBlob, path),
        past.read(path),
        successorOf(path),
      ])
      return {
        path,
        made: editBetween(before, after, after),
        standing: editBetween(before, after, then),
        then,
        now,
      }
    }),
  )
}

/** The share of the changed lines that lie in files which have their edit. */
export function sharePresent(edits: FileEdit[], time: 'then' | 'now'): number {
  const sum = (some: FileEdit[]): number =>
    some.reduce((total, { made }) => total + sizeOf(made), 0)
  const total = sum(edits)
  return total === 0 ? 1 : sum(edits.filter((edit) => hasEdit(edit[time], edit.made))) / total
}

/** Whether a copy of the commit reached HEAD's history, whatever has happened to its lines since. */
async function hasLanded(
  { history, base }: Inquiry,
  commit: FoundCommit,
  edits: FileEdit[],
): Promise<boolean> {
  if (base.relation !== 'diverged' && sharePresent(edits, 'then') >= PRESENT_SHARE) return true
  return (await history.since()).some(
    ({ subject, changes }) =>
      subject === commit.subject && changes.some(({ path }) => path === commit.changes[0]?.path),
  )
}

async function checkUndone(
  inquiry: Inquiry,
  { reportsWork }: Statement,
  commit: FoundCommit,
  edits: FileEdit[],
): Promise<Finding | null> {
  const judged = edits
    .map((edit) => ({
      ...edit,
      size: sizeOf(edit.standing),
      fate: fateOf(edit.standing, undoingOf(edit.standing, edit.then, edit.now)),
    }))
    .sort((a, b) => b.size - a.size)
  const sizeWhere = (isWanted: (fate: string) => boolean): number =>
    judged.reduce((total, { size, fate }) => total + (isWanted(fate) ? size : 0), 0)
  const [lostSize, keptSize] = [
    sizeWhere((fate) => fate !== 'kept'),
    sizeWhere((fate) => fate === 'kept'),
  ]
  const example = judged.find(({ fate }) => fate !== 'kept')
  if (!example || lostSize < keptSize * 4) return null
  const isUndone = sizeWhere((fate) => fate === 'undone') === lostSize
  if (!isUndone && !reportsWork) return null
  const { path, standing, then, now } = example
  const cause = await traced(inquiry, {
    fact: `The changes of ${commitName(commit)} are ${isUndone ? 'gone' : 'no longer as they were'}`,
    verb: isUndone ? 'Reverted' : 'Rewritten',
    paths: [path],
    wasTrue: (source) => hasEdit(source, standing),
  })
  return {
    verdict: isUndone && reportsWork ? 'broken' : 'changed',
    ...cause,
    ...atOldLine(then, now),
  }
}

async function checkRevertedByName(
  { history }: Inquiry,
  commit: FoundCommit,
  otherwise: Finding,
): Promise<Finding> {
  const revert = (await history.since()).find(
    ({ subject }) => subject === `Revert "${commit.subject}"`,
  )
  if (!revert) return otherwise
  return {
    verdict: 'broken',
    commit: revert,
    evidence: `${commitName(commit)} was reverted by ${shortSha(revert.sha)}.`,
  }
}

async function checkOutsideHead(
  { tree, subject }: Inquiry,
  { text, section }: Statement,
  commit: FoundCommit,
  wasPresent: boolean,
): Promise<Finding> {
  const branches = tree.repository ? await listBranches(tree.repository.git, commit.sha) : []
  const named = branches.find(({ name }) => text.includes(name))
  const branch =
    named ?? branches.find(({ name }) => name === subject.content.branch) ?? branches[0]
  const evidence = `${commitName(commit)} is ${branch ? `on branch ${code(branch.name)}` : 'on no branch'}, and its changes are not in the working tree.`
  const isReliedOn = wasPresent || (section === 'done' && !named)
  if (isReliedOn) return { verdict: 'broken', evidence }
  return branch ? holds(evidence) : unsure(evidence)
}
