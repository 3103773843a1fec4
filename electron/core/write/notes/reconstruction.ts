import path from 'node:path'
import { formatCount } from '../../../../shared/format/amount'
import { readHandoff } from '../../dialects'
import type { Reconstruction } from '../../dialects/notes/write'
import { quote } from '../../prompt/quote'
import { ENDINGS } from '../../prompt/session/state'
import type { SeenFile } from '../files'
import { type Job, shown } from '../job'
import { CURRENT, HISTORY } from './folder'
import { newestInHistory } from './history'
import { registryEntryOf, type TurnLog } from './lost-session'

const MOST_OF_A_LIST = 3

/** `before` is the handoff that is about to be rotated, if there is one. */
export async function reconstructionOf(
  job: Job,
  log: TurnLog,
  before: SeenFile | null,
): Promise<Reconstruction> {
  const { context, target, examination, draft, worktree } = job
  const transcript = examination && shown(context, examination.session.transcriptPath)
  const sources = [log.path, transcript].filter((source) => source !== null)
  const newest = newestInHistory(worktree)
  const earlier = newest && HISTORY + path.basename(newest.path)
  const gap = `Neither a turn log nor a transcript of it survives, so what it did is not known. Resume from ${
    earlier ? `\`${earlier}\`` : `the snapshot in \`${CURRENT}\``
  }, and add here what you remember.`
  return {
    sessionId: target.session,
    sources,
    remarks: [
      endingOf(job),
      sources.length === 0 && gap,
      draft.done.length > 0 &&
        'The edits under "Work produced" were found in the working tree, unless marked uncertain. Do not redo them.',
    ].filter((remark) => typeof remark === 'string'),
    background: await job.hide(backgroundOf(before ?? newest)),
  }
}

function endingOf({ context, target, examination }: Job): string | null {
  const entry = target.session && registryEntryOf(context, target.session)
  if (entry?.hasCrashed) {
    const turns = entry.turnCount === null ? '' : ` after ${formatCount(entry.turnCount, 'turn')}`
    return `The session crashed: it ended unplanned${turns}, by the session registry.`
  }
  return examination && `The session ${ENDINGS[examination.session.ending]}.`
}

function backgroundOf(file: SeenFile | null): string[] {
  const reading = file?.bytes && readHandoff({ path: file.path, bytes: file.bytes })
  if (reading?.kind !== 'read') return []
  const { goal, nextSteps, failedApproaches } = reading.content
  const quoted = (lead: string, items: { text: string }[]): string[] =>
    items.slice(0, MOST_OF_A_LIST).map(({ text }) => `${lead} ${quote(text, Infinity)}`)
  return [
    ...quoted('It was about', goal === null ? [] : [{ text: goal }]),
    ...quoted('It had as a next step', nextSteps),
    ...quoted('It had found failing', failedApproaches),
  ]
}
