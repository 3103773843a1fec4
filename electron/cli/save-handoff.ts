import type { WriteRequest } from '../../shared/contract/writing'
import { BatonError } from '../../shared/errors'
import type { AgreementId, Preview, Saved } from '../../shared/models/writing'
import { canAsk, confirm } from './confirm'
import { harmless, tell } from './output/streams'
import type { Run } from './run'

export interface Consent {
  /** `--yes`: agrees to everything, and asks nothing. */
  yes: boolean
  /** What the command itself amounts to agreeing to, where nobody can be asked. */
  implied: AgreementId[]
}

/** On a terminal it asks first. Warnings go to stderr. */
export async function saveHandoff(
  run: Run,
  request: WriteRequest,
  { yes, implied }: Consent,
): Promise<Saved> {
  const preview = await run.call('writing.preview', request)
  const asks = !yes && preview.declined === null && canAsk()
  if (asks && !(await confirmSaving(run, preview))) {
    const reason = 'You did not agree, so nothing was written.'
    return {
      written: false,
      path: preview.path,
      reason,
      unanswered: [],
      warnings: [],
      report: [reason],
      handoff: null,
    }
  }
  const agreed = yes || asks ? preview.agreements.map(({ id }) => id) : implied
  const saved = await run.call('writing.save', { ...request, stamp: preview.stamp, agreed })
  if (saved.written && !asks && preview.agreements.some(({ id }) => id === 'notes'))
    tell('Confirm or correct these Notes before work resumes.')
  // A failure has one line on stderr.
  if (saved.unanswered.length === 0) tellWarnings(saved)
  return saved
}

function confirmSaving(run: Run, { path, text, agreements }: Preview): Promise<boolean> {
  if (agreements.some(({ id }) => id === 'notes')) process.stderr.write(`${harmless(text)}\n`)
  const questions = [
    ...agreements.map(({ question }) => question),
    `Write the handoff to ${run.tilde(path)}?`,
  ]
  return confirm(questions)
}

export function tellWarnings({ warnings }: { warnings: string[] }): void {
  for (const warning of warnings) tell(`warning: ${warning}`)
}

export const reportOf = ({ report }: Saved): string[] => report.map(harmless)

/** Call it after the answer is printed, so that a script gets both the JSON and the exit code. */
export function failIfUnanswered({ unanswered, reason, path }: Saved): void {
  if (unanswered.length === 0) return
  throw new BatonError('refused', `Nothing was written. ${reason ?? ''} Add --yes to agree.`, {
    path,
  })
}
