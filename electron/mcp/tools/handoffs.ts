import path from 'node:path'
import { z } from 'zod'
import { BatonError } from '../../../shared/errors'
import { relativeTo } from '../../../shared/format/path'
import { formatEvidence } from '../../../shared/format/validation'
import type { HandoffSummary } from '../../../shared/models/handoff'
import { Verdict } from '../../../shared/models/validation'
import {
  AgreementId,
  type HandoffDraft,
  Memory,
  WritableDialect,
} from '../../../shared/models/writing'
import { brief, Limit, Offset, pageOf, QUOTED, textPageOf } from '../answers'
import { callersSession, type Desk } from '../desk'
import { Id, tool } from '../tool'

const MOST_WARNINGS = 20

const Which = z.object({
  handoff_id: Id.optional().describe(
    "From a search hit. With neither this nor a path, this project's newest",
  ),
  path: z.string().min(1).optional().describe('A handoff file'),
})

/** Only what Baton knows as a handoff: the server must not be a way round the agent's permissions. */
async function handoffNamed(desk: Desk, which: z.infer<typeof Which>): Promise<HandoffSummary> {
  if (which.handoff_id !== undefined) {
    await desk.refresh('all')
    return (await desk.call('handoffs.get', { id: which.handoff_id })).summary
  }
  const file = which.path === undefined ? null : path.resolve(desk.folder, which.path)
  const isElsewhere = file !== null && relativeTo(file, desk.folder) === file
  await desk.refresh(isElsewhere ? 'all' : { project: desk.folder })
  const among = isElsewhere ? {} : { project: desk.folder }
  const found =
    file === null
      ? await desk.call('handoffs.current', { folder: desk.folder })
      : (await desk.call('handoffs.list', among)).find((handoff) => handoff.path === file)
  if (found) return found
  throw new BatonError(
    'not-found',
    file === null ? `${desk.folder} has no handoff.` : `${file} is no handoff that Baton knows.`,
  )
}

const summaryOf = (handoff: HandoffSummary): object => ({
  handoff_id: handoff.id,
  path: handoff.path,
  dialect: handoff.dialect,
  written_at: handoff.writtenAt,
  state: handoff.state,
})

const Text = z.string().trim().min(1).max(4000)
const Texts = z.array(Text).max(100).optional()

const Saving = z.strictObject({
  goal: Text.optional(),
  success_criteria: Text.optional(),
  next_steps: Texts.describe('The first is the one action to start with. Name a file or command'),
  done: Texts.describe('Cite file:line or a commit'),
  partial: Texts,
  not_done: Texts,
  decisions: Texts.describe('Each as "choice — reason"'),
  failed_approaches: Texts.describe('What was tried, and why it failed'),
  questions: Texts,
  cautions: Texts,
  files: Texts,
  memories: Texts.describe('Lessons that should outlast the handoff'),
  dialect: WritableDialect.optional().describe('Left out, the one that the project uses'),
  slug: Text.optional().describe('The name of a digest outside git'),
  user_agreed: z
    .array(AgreementId)
    .default([])
    .describe('Ids of the questions in an earlier answer to which the user said yes'),
})

function withJudgement(draft: HandoffDraft, given: z.infer<typeof Saving>): HandoffDraft {
  const hasOwnCriteria = draft.successCriteria !== draft.goal
  const goal = given.goal ?? draft.goal
  return {
    ...draft,
    goal,
    successCriteria: given.success_criteria ?? (hasOwnCriteria ? draft.successCriteria : goal),
    nextSteps: given.next_steps ?? draft.nextSteps,
    done: given.done ?? draft.done,
    partial: given.partial ?? draft.partial,
    notDone: given.not_done ?? draft.notDone,
    decisions: given.decisions ?? draft.decisions,
    failedApproaches: given.failed_approaches ?? draft.failedApproaches,
    questions: given.questions ?? draft.questions,
    cautions: given.cautions ?? draft.cautions,
    files: given.files ?? draft.files,
    memories: given.memories?.map((text) => Memory.parse({ text })) ?? draft.memories,
  }
}

export const handoffTools = {
  read_handoff: tool({
    description: 'Reads the text of a handoff. Call validate_handoff before you rely on it.',
    input: Which.extend({ offset: Offset }),
    writes: false,
    async run(desk, { offset, ...which }) {
      const handoff = await handoffNamed(desk, which)
      const { source } = await desk.call('handoffs.get', { id: handoff.id })
      return { ...QUOTED, ...summaryOf(handoff), ...textPageOf(source, offset) }
    },
  }),

  validate_handoff: tool({
    description:
      'Checks each claim of a handoff against the workspace. Broken and changed claims come first.',
    input: Which.extend({ offset: Offset, limit: Limit }),
    writes: false,
    async run(desk, { offset, limit, ...which }) {
      const handoff = await handoffNamed(desk, which)
      const validation = await desk.call('validation.get', { target: { handoff: handoff.id } })
      const { status, summary, counts, notes, base } = validation
      const claims = Verdict.options
        .flatMap((verdict) => validation.claims.filter((claim) => claim.verdict === verdict))
        .map((claim) => ({
          verdict: claim.verdict,
          line: claim.line,
          ...(claim.section === 'earlier' && { isInOlderEntry: true }),
          text: brief(claim.text),
          evidence: brief(formatEvidence(claim)),
        }))
      return {
        ...QUOTED,
        ...summaryOf(handoff),
        status,
        summary,
        counts,
        notes,
        base: base.explanation,
        claims: pageOf(claims, { offset, limit }),
      }
    },
  }),

  save_handoff: tool({
    description:
      "Writes this project's handoff for the next session, into the project or its dialect's own folder. Give what only you can judge; a field that you leave out is filled from your transcript and git. The replaced version is kept. If the answer has questions, nothing was written: ask the user, then call again.",
    input: Saving,
    writes: true,
    async run(desk, given) {
      const session = await callersSession(desk)
      const { folder } = desk
      const prefill = await desk.call('writing.draft', { folder, session, dialect: given.dialect })
      const request = {
        target: prefill.target,
        draft: withJudgement(prefill.draft, given),
        options: { slug: given.slug },
      }
      const { stamp } = await desk.call('writing.preview', request)
      const saved = await desk.call('writing.save', {
        ...request,
        stamp,
        agreed: given.user_agreed,
      })
      return {
        written: saved.written,
        path: saved.path,
        dialect: prefill.target.dialect,
        reason: saved.reason,
        questions: saved.unanswered,
        warnings: saved.warnings.slice(0, MOST_WARNINGS).map(brief),
        report: saved.report,
      }
    },
  }),
}
