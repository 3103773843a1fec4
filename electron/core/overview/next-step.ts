// What comes next in a thread of work. Now, the tray and the list of projects all ask here.
import type { Context } from '../context'
import { factsOf } from '../db/files'
import type { HandoffRow } from '../db/handoffs'
import type { Mirror } from '../db/open'
import type { SessionRow } from '../db/sessions'
import { keepTask, keptTask } from '../db/tasks'
import { currentIndexedHandoff } from '../handoffs/current'
import type { BriefTask } from '../recover/task-in-brief'
import { wentOnAfter } from '../sessions/choose'

/** A handoff that a linked worktree merely checked out says nothing of the work done there. */
export function ownHandoff(mirror: Mirror, worktree: string): HandoffRow | undefined {
  const handoff = currentIndexedHandoff(mirror, worktree)
  return handoff?.worktree === worktree ? handoff : undefined
}

/** As in the resume prompt, the newer of a handoff and a session leads. Null if that is the session. */
export const leadingNextStep = (handoff?: HandoffRow, session?: SessionRow): string | null =>
  handoff && !(session && wentOnAfter(session, handoff)) ? handoff.nextStep : null

const UNKNOWN: BriefTask = { task: null, followUp: null, question: null }

/** Tasks that are being read or wait to be kept, by file. */
const unkept = new WeakMap<Mirror, Map<number, { stamp: string; brief: Promise<BriefTask> }>>()

/** The title stands in where nothing was typed, and for a bare slash command, whose outcome it adds. */
export async function sessionTask(context: Context, row: SessionRow): Promise<BriefTask> {
  const brief = await keptOrReadTask(context, row)
  const isInTitle = brief.task === null || row.title?.startsWith(`${brief.task}: `)
  return isInTitle ? { ...brief, task: row.title } : brief
}

/** The transcript is read again only when a turn has begun, asked something or ended. */
async function keptOrReadTask(context: Context, row: SessionRow): Promise<BriefTask> {
  const { mirror } = context
  const stamp = taskStamp(row)
  const kept = keptTask(mirror, row.id)
  if (kept?.stamp === stamp) return JSON.parse(kept.json) as BriefTask

  const reads = unkept.get(mirror) ?? new Map<number, never>()
  unkept.set(mirror, reads)
  const known = reads.get(row.id)
  const read = known?.stamp === stamp ? known : { stamp, brief: readTask(context, row) }
  reads.set(row.id, read)
  try {
    const json = JSON.stringify(await read.brief)
    // After the answer, since a reader must not wait for the mirror's write lock.
    context.chores.add(`task ${row.id}`, async () => {
      if (context.mirror === mirror)
        await mirror.write(() => keepTask(mirror, row.id, { stamp, json }))
      if (reads.get(row.id) === read) reads.delete(row.id)
    })
    return await read.brief
  } catch (error) {
    reads.delete(row.id)
    context.log.error(`Cannot read the task of ${row.path}`, error)
    return UNKNOWN
  }
}

const readTask = async (context: Context, row: SessionRow): Promise<BriefTask> =>
  (await import('../recover/task-in-brief')).readBriefTask(context, row)

function taskStamp(row: SessionRow): string {
  const { promptCount, turn } = factsOf(row)
  const asking = turn.openCalls.find(({ type }) => type === 'ask' || type === 'plan')
  return `${row.sessionId} ${promptCount} ${turn.phase === 'open' ? (asking?.callId ?? '') : turn.atMs}`
}
