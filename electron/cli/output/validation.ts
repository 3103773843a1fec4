import { formatCount } from '../../../shared/format/amount'
import {
  formatEvidence,
  formatVerdictCounts,
  isProblem,
  STATUS_WORDS,
  VERDICT_WORDS,
} from '../../../shared/format/validation'
import {
  type Base,
  type Claim,
  type Validation,
  type ValidationStatus,
  Verdict,
} from '../../../shared/models/validation'
import { colours } from './colours'
import { diffLine } from './diff'
import { HEADINGS } from './handoff'
import { factLine } from './labels'
import { oneLine } from './streams'

type Paint = (text: string) => string

const STATUS_COLOURS: Record<ValidationStatus, Paint> = {
  current: colours.green,
  'moved-on': colours.green,
  drifted: colours.yellow,
  unknown: colours.dim,
}

const MARKS: Record<Verdict, [sign: string, paint: Paint]> = {
  broken: ['✕', colours.red],
  changed: ['◐', colours.yellow],
  holds: ['✓', colours.green],
  unchecked: ['?', colours.dim],
}

const SECTION_NAMES = { ...HEADINGS, other: 'Statement', earlier: 'Older entry' }

const INDENT = '  '

/** Problems first, and the older entries of a log last. The rest is listed only on request. */
export function validationLines(validation: Validation, path: string, showsAll: boolean): string[] {
  const { status, summary, counts, notes, base, claims } = validation
  const rankOf = ({ verdict, section }: Claim): number =>
    Verdict.options.indexOf(verdict) + (section === 'earlier' ? Verdict.options.length : 0)
  const shown = claims
    .filter((claim) => showsAll || isProblem(claim))
    .sort((a, b) => rankOf(a) - rankOf(b))
  const hidden = claims.length - shown.length
  // The summary may already have said why there is no base.
  const remarks = [...new Set([base.explanation, ...notes])].filter(
    (remark) => !summary.includes(remark),
  )
  return [
    `${colours.bold(STATUS_COLOURS[status](`${STATUS_WORDS[status]}.`))} ${oneLine(summary)}`,
    formatVerdictCounts(counts) || 'Baton found no claims in this file.',
    colours.dim(oneLine(factLine(path, ...workspaceFacts(base)))),
    ...remarks.map((remark) => colours.dim(oneLine(remark))),
    ...shown.flatMap(claimLines),
    ...(hidden > 0
      ? [
          '',
          colours.dim(
            `--all lists the ${shown.length > 0 ? 'other ' : ''}${formatCount(hidden, 'claim')}.`,
          ),
        ]
      : []),
  ]
}

function workspaceFacts({
  branchThen,
  branchNow,
  uncommittedThen,
  uncommittedNow,
  source,
}: Base): (string | false)[] {
  const then = uncommittedThen === null ? '' : `${uncommittedThen.length} then, `
  const wasElsewhere = branchThen !== null && branchThen !== branchNow
  return [
    branchNow !== null && `on ${branchNow}`,
    wasElsewhere && `written on ${branchThen}`,
    source !== 'none' && `uncommitted files: ${then}${uncommittedNow.length} now`,
  ]
}

function claimLines(claim: Claim): string[] {
  const { verdict, section, line, text, hunk } = claim
  const [sign, paint] = MARKS[verdict]
  const excerpt = hunk ? [colours.dim(oneLine(hunk.path)), ...hunk.lines.map(diffLine)] : []
  return [
    '',
    `${paint(`${sign} ${VERDICT_WORDS[verdict]}`)} ${colours.dim(`${SECTION_NAMES[section]}, line ${line}`)}`,
    INDENT + oneLine(text),
    INDENT + colours.dim(oneLine(formatEvidence(claim))),
    ...excerpt.map((hunkLine) => INDENT.repeat(2) + hunkLine),
  ]
}
