import { isProblem } from '../../../../shared/format/validation'
import type { Claim } from '../../../../shared/models/validation'
import type { PlacedItem } from '../items'
import type { Reference } from '../references'
import { excerptOf } from '../source/hunks'
import { citedCommit, code } from '../wording'
import { checkBranch } from './branch'
import { checkCommit } from './commit'
import { type Anchor, checkPath } from './file'
import { type Finding, unsure } from './finding'
import type { Inquiry } from './inquiry'
import { checkScript } from './script'
import type { Statement } from './statement'
import { checkSymbol } from './symbol'

export { type Inquiry, openInquiry } from './inquiry'

const NAMES_NOTHING = 'Names no file, symbol or commit.'

const MAX_HOLDING_IN_DOUBT = 2
const MAX_FACTS = 8

/** One claim for the item: its worst finding. */
export async function judge(inquiry: Inquiry, statement: Statement): Promise<Claim> {
  if (statement.section === 'failedApproaches') {
    return claimOf(statement, [unsure('A failed approach need not be in the code.')])
  }
  const found = (
    await Promise.all([findAll(inquiry, statement), findInPassing(inquiry, statement)])
  ).flat()
  // In a long list that holds, one name that is not found is a slip of the pen.
  const isWellFounded =
    found.filter(({ verdict }) => verdict === 'holds').length > MAX_HOLDING_IN_DOUBT
  const findings = isWellFounded ? found.filter(({ verdict }) => verdict !== 'unchecked') : found
  const namesSomething =
    statement.references.some(({ isCode }) => isCode) || statement.files.length > 0
  return claimOf(
    statement,
    findings.length > 0
      ? findings.map((finding) => excused(inquiry, finding))
      : [unsure(namesSomething ? 'Names nothing that Baton can check.' : NAMES_NOTHING)],
  )
}

async function findAll(inquiry: Inquiry, statement: Statement): Promise<Finding[]> {
  // Symbols come first, since they say which part of a cited file matters.
  const anchors = new Map<string, Anchor>()
  const ofNames = await Promise.all(
    statement.references.map((one) => checkName(inquiry, statement, one, anchors)),
  )
  const ofPaths = await Promise.all(
    statement.paths.map((cited) => checkPath(inquiry, statement, cited, anchors)),
  )
  return [...ofNames, ...ofPaths].filter((finding) => finding !== null)
}

/**
 * "`a` → `b`" may be a rename or a data flow. If `a` was certainly there when the handoff was
 * written, the sentence did not mean that it was gone, and losing it since is a change.
 */
async function findInPassing(inquiry: Inquiry, statement: Statement): Promise<Finding[]> {
  const { isComplete, uncommitted } = inquiry.past
  if (!isComplete && uncommitted === null) return []
  const isPlain = !statement.reportsWork && !statement.isOpen
  const isInPassing = ({ kind, intent, isDirect }: Reference): boolean =>
    (kind === 'path' || kind === 'symbol') &&
    (intent === 'aside' ? !isDirect : intent === 'removes' && isPlain)
  const findings = await findAll(inquiry, {
    ...statement,
    section: 'other',
    reportsWork: false,
    isOpen: false,
    references: statement.references.filter(isInPassing).map((one) => ({ ...one, intent: 'uses' })),
    paths: statement.paths
      .filter(({ reference }) => isInPassing(reference))
      .map((cited) => ({ ...cited, reference: { ...cited.reference, intent: 'uses' } })),
  })
  return findings.filter(isProblem).map((finding) => ({ ...finding, verdict: 'changed' }))
}

async function checkName(
  inquiry: Inquiry,
  statement: Statement,
  reference: Reference,
  anchors: Map<string, Anchor>,
): Promise<Finding | null> {
  switch (reference.kind) {
    case 'symbol':
      return checkSymbol(inquiry, statement, reference, anchors)
    case 'commit':
      return checkCommit(inquiry, statement, reference)
    case 'branch':
      return checkBranch(inquiry, statement, reference)
    case 'script':
      return checkScript(inquiry, statement, reference)
    case 'path':
      return null
  }
}

/** Withdraws an alarm that the circumstances cannot support. */
function excused({ tree }: Inquiry, finding: Finding): Finding {
  const { older, focus } = finding.change ?? {}
  if (older?.opaque && focus?.side === 'new')
    return unsure(`The earlier content of ${code(older.path)} cannot be read.`)
  // Half-way through a rebase or a bisect, work is missing that will be back.
  const operation = tree.repository?.operation
  if (!isProblem(finding) || finding.commit || (operation !== 'rebase' && operation !== 'bisect'))
    return finding
  return unsure(`Cannot be judged until the ${operation} is over.`, true)
}

function severityOf({ verdict, isDoubt, mayBeDone }: Finding): number {
  if (verdict === 'unchecked') return isDoubt ? 2 : 0
  return { holds: 1, changed: mayBeDone ? 4 : 3, broken: 5 }[verdict]
}

export function claimOf({ text, line, section }: PlacedItem, findings: Finding[]): Claim {
  const worst = findings.reduce((a, b) => (severityOf(b) > severityOf(a) ? b : a))
  const { verdict, commit, change } = worst
  const others = findings.filter((one) => isProblem(one) && one.evidence !== worst.evidence)
  // Only the worst gets its cause. A finding's first sentence is its fact.
  const facts = new Set(others.map((one) => one.evidence.replace(/(?<=\.) .*/s, '')))
  const evidence = [worst.evidence, ...[...facts].filter((fact) => !worst.evidence.includes(fact))]
  const hunk = change && excerptOf(change.older, change.newer, change.focus)
  const moves = new Map(findings.flatMap(({ move }) => (move ? [[move.from, move] as const] : [])))
  return {
    text,
    line,
    section,
    verdict,
    evidence: evidence.slice(0, MAX_FACTS).join(' '),
    reclassifiedAs: reclassify(section, worst),
    commit: commit ? citedCommit(commit) : null,
    moves: [...moves.values()],
    hunk: hunk ? { path: (change.newer ?? change.older)?.path ?? '', ...hunk } : null,
  }
}

function reclassify(
  section: Claim['section'],
  { verdict, mayBeDone }: Finding,
): Claim['reclassifiedAs'] {
  if (mayBeDone) return 'done'
  if (verdict === 'broken' && (section === 'done' || section === 'partial')) return 'notDone'
  return verdict === 'changed' && section === 'done' ? 'partial' : null
}
