import { createHash } from 'node:crypto'
import { BatonError } from '../../../shared/errors'
import { MAX_HANDOFF_BYTES } from '../../../shared/limits'
import type {
  AgreementId,
  FileChange,
  Preview,
  Saved,
  WritableDialect,
} from '../../../shared/models/writing'
import { countHidden } from '../prompt/render'
import { countTokens } from '../prompt/tokens'
import { planBundle } from './bundle/plan'
import { checkBeforeSaving } from './check'
import { planDigest } from './digest/plan'
import { pastedTextWarnings } from './draft'
import { type Change, changedSinceRead } from './files'
import type { Job } from './job'
import { planNotes } from './notes/plan'
import type { Plan } from './plan'
import { askIfHandWritten, sourceWarnings } from './replacing'
import { carryOut, exclusively, showInMirror } from './save'
import { planSessionMap } from './session-map/plan'

const PLANNERS: Record<WritableDialect, (job: Job) => Plan | Promise<Plan>> = {
  digest: planDigest,
  notes: planNotes,
  bundle: planBundle,
  'session-map': planSessionMap,
}

async function planFor(job: Job): Promise<Plan> {
  const plan = await PLANNERS[job.target.dialect](job)
  if (Buffer.byteLength(plan.text) > MAX_HANDOFF_BYTES) {
    const message = `${plan.file.path} would be over 2 MB, which is too large for a handoff.`
    throw new BatonError('bad-input', message, { path: plan.file.path })
  }
  const isSettled =
    plan.declined !== undefined || plan.agreements.some(({ id }) => id === 'replace')
  if (isSettled) return plan
  return { ...plan, agreements: [...plan.agreements, ...askIfHandWritten(job.context, plan.file)] }
}

const stampOf = ({ file }: Plan): string =>
  createHash('sha256')
    .update(`${file.path}\0${file.realPath}\0`)
    .update(file.bytes ?? 'none')
    .digest('hex')

async function warningsOf(job: Job, plan: Plan): Promise<string[]> {
  if (plan.declined !== undefined) return plan.warnings
  return [
    ...plan.warnings,
    ...sourceWarnings(job, plan.file),
    ...pastedTextWarnings(job.draft),
    ...(await checkBeforeSaving(job, plan)),
  ]
}

function describe({ file, bytes, reason }: Change): FileChange {
  const action = bytes === null ? 'delete' : file.bytes === null ? 'create' : 'replace'
  return { path: file.path, action, reason }
}

export async function previewHandoff(job: Job): Promise<Preview> {
  const plan = await planFor(job)
  const { file, text, agreements, declined = null, carried = null, slugs = null } = plan
  return {
    path: file.path,
    text,
    stamp: stampOf(plan),
    declined,
    changes: plan.changes.map(describe),
    agreements,
    warnings: await warningsOf(job, plan),
    carried,
    slugs,
    tokens: countTokens(text),
    secretsHidden: countHidden(text),
  }
}

export async function saveHandoff(
  job: Job,
  stamp: string,
  agreed: readonly AgreementId[],
): Promise<Saved> {
  const { plan, unanswered, reason, checked } = await exclusively(job.context, async () => {
    const plan = await planFor(job)
    if (stampOf(plan) !== stamp) throw changedSinceRead(plan.file.path)
    const unanswered = plan.agreements.filter(({ id }) => !agreed.includes(id))
    const reason = plan.declined ?? (unanswered.map(({ question }) => question).join(' ') || null)
    const checked = reason === null ? await warningsOf(job, plan) : []
    if (reason === null) {
      const release = await plan.lock?.()
      await carryOut(job.context, job, plan.changes).finally(release)
    }
    return { plan, unanswered, reason, checked }
  })
  const outcome = {
    path: plan.file.path,
    reason,
    unanswered,
    report: unanswered.length > 0 ? [] : plan.report,
  }
  if (reason !== null) return { ...outcome, written: false, warnings: plan.warnings, handoff: null }

  const finishing = (await plan.finish?.()) ?? []
  const { handoff, warnings } = await showInMirror(job, plan.file)
  return {
    ...outcome,
    written: true,
    warnings: [...checked, ...finishing, ...warnings],
    handoff,
  }
}
