// The task of the recovery prompt, cut down to one row of a list.
import { withoutMarkup } from '../../../shared/format/markup'
import { shorten } from '../../../shared/shorten'
import type { Context } from '../context'
import type { SessionRow } from '../db/sessions'
import { openTranscript } from '../sources/open-transcript'
import { formatOf } from '../transcripts'
import { firstLine } from '../transcripts/first-line'
import { collectFindings } from './findings'
import { type Finding, ofKind, shownFindings } from './findings/finding'
import { pickedLabels } from './findings/list-items'
import { splitTurns, standsAlone } from './findings/turns'
import { withoutIndexedSecrets } from './hide-secrets'
import { readSessionLog } from './log/read'
import type { SessionLog } from './log/steps'
import { loadSessionLog } from './session-log'

export interface BriefTask {
  /** The latest request. Where that says too little by itself, what it picks or goes on with. */
  task: string | null
  /** The latest request, unless that is the task. */
  followUp: string | null
  /** What the agent asked last, if nothing came after it. */
  question: string | null
}

const MAX_CHARS = 300

/** Git is not asked. It only decides on further context, which a row has no room for. */
const WITHOUT_GIT = {
  awaitsApproval: false,
  committedCalls: new Set<string>(),
  pathExists: () => true,
}

export async function readBriefTask(context: Context, row: SessionRow): Promise<BriefTask> {
  const log = await readOwnLog(context, row)
  const findings = collectFindings(log, WITHOUT_GIT)
  const [request] = ofKind(findings, 'request')
  const lead = leanedOn(log, findings)
  const [plan] = ofKind(findings, 'waitingPlan')
  const asked = plan ?? ofKind(findings, 'question').at(-1)

  const hide = await withoutIndexedSecrets(
    context,
    row,
    [request, lead, asked].flatMap((one) => (one ? [one.text, one.aside] : [])),
  )
  const show = (finding: Finding | undefined): string | null => {
    const text = finding && shownFindings([finding], hide)[0]?.text
    if (!text) return null
    return shorten(withoutLoneMarker(withoutMarkup(firstLine(text, 2 * MAX_CHARS))), MAX_CHARS)
  }
  return {
    task: show(lead ?? request),
    followUp: lead ? show(request) : null,
    question: plan ? `Approve its plan? ${show(plan)?.replace(/:$/, '') ?? ''}` : show(asked),
  }
}

/** `- `, `2. `, `(b) ` or `[3] `. */
const LIST_MARKER = /^(?:[-*•] )?(?:[([]?(?:\d{1,2}|[a-h])[.)\]] )?/i
const FURTHER_ITEM = / [([]?(?:\d{1,2}|[a-h])[.)\]] /i

/** An item that was taken out of its list needs no marker. Several on one line keep theirs. */
function withoutLoneMarker(line: string): string {
  const rest = line.replace(LIST_MARKER, '')
  return FURTHER_ITEM.test(rest) ? line : rest
}

function leanedOn({ steps }: SessionLog, findings: readonly Finding[]): Finding | undefined {
  const latest = splitTurns(steps).at(-1)
  if (!latest || standsAlone(latest)) return undefined
  const picks = pickedLabels(latest.typed.join(' ')).length > 0
  return [
    ...(picks ? ofKind(findings, 'answers') : []),
    ...ofKind(findings, 'follows', 'followsCommitted'),
  ][0]
}

/** Subagents have no say in the task, and a session can have hundreds. */
async function readOwnLog(context: Context, row: SessionRow): Promise<SessionLog> {
  const own = { subagent: row.subagentId, open: () => openTranscript(context, row) }
  const log = await readSessionLog(formatOf(row.agent), [own])
  return log.steps.length > 0 ? log : loadSessionLog(context, row)
}
