import { BatonError } from '../../../../shared/errors'
import type { Agent, Reopening } from '../../../../shared/models/session'
import { terminalOpenings } from '../../archive/record-kinds'
import type { Context } from '../../context'
import type { SessionRow } from '../../db/sessions'
import { isDamagedWithin } from '../../db/warnings'
import { transcriptBases } from '../../sources/open-transcript'
import { statOrNull } from '../../system/files'
import { shellLine } from '../../system/programs'
import { openTerminal } from '../../system/terminal'
import { formatOf } from '../../transcripts'
import { movedFolder } from '../folder'
import { type Case, caseOf, remainsOf } from './case'
import { setDismissed } from './dismissals'
import { isDaemon } from './holders'
import { observe } from './observe'
import { markShutdown } from './reboot'

export interface ReopenRequest {
  agent: Agent
  /** Goes with the agent's own resume. */
  note: () => Promise<string | null>
  /** Starts a new session where resuming cannot work. */
  prompt: () => Promise<string>
}

const STARTING_MS = 10_000

/** How a session can be taken up again. Refuses one that is or may be running by itself. */
export async function planReopening(context: Context, row: SessionRow): Promise<Reopening> {
  return planFor(context, caseOf(context, await observe(context), row), row)
}

/** Its agent's daemon runs it, and resuming connects one more terminal to that. */
const isInDaemon = ({ row, fate }: Case): boolean =>
  fate.kind === 'running' && isDaemon(row, fate.pid)

const twoAgents = ({ row, judgement }: Case): BatonError =>
  new BatonError(
    'refused',
    `Reopening ${row.sessionId} could put two agents in one folder. ${judgement.detail}`,
  )

function planFor(context: Context, session: Case, row: SessionRow): Reopening {
  const { ending } = session.judgement
  if (
    (ending === 'live' && !isInDaemon(session)) ||
    (ending === 'unknown' && session.facts.turn.phase === 'open' && !remainsOf(row))
  ) {
    throw twoAgents(session)
  }
  const { continuedIn } = session.facts.turn
  if (continuedIn !== null) {
    throw new BatonError(
      'refused',
      `Session ${row.sessionId} went on as ${continuedIn}. Open that one.`,
    )
  }
  const folder = movedFolder(context, row) ?? row.cwd
  if (folder === null || !statOrNull(folder)?.isDirectory()) {
    const cause = folder === null ? 'recorded no folder' : `ran in ${folder}, which is gone`
    throw new BatonError(
      'not-found',
      `Session ${row.sessionId} ${cause}. Say where its work is now.`,
    )
  }
  const obstacle = obstacleTo(context, row, session, folder)
  if (ending === 'live' && obstacle !== null) throw twoAgents(session)
  const { launcher } = formatOf(row.agent)
  const command = launcher.resume(row.sessionId, null)
  const variables = launcher.variablesFor(row.root, process.env)
  return {
    folder,
    obstacle,
    command: obstacle === null ? shellLine(folder, variables, command) : null,
  }
}

function obstacleTo(
  context: Context,
  row: SessionRow,
  { judgement }: Case,
  folder: string,
): string | null {
  if (row.source !== 'transcript' || row.role !== 'session')
    return 'Its agent has deleted the transcript.'
  if (judgement.ending === 'context-full') return 'Its context is full.'
  if (folder !== row.cwd) return 'Its folder has moved, and the agent knows only the old one.'
  if (isDamagedWithin(context.mirror, row)) return 'Its transcript is damaged.'
  const { places, missingId } = transcriptBases(context, row)
  if (missingId !== null) return `The transcript ${missingId}, which it goes on from, is gone.`
  if (places.some(({ source }) => source !== 'transcript'))
    return 'Its agent has deleted a transcript that it goes on from, which can be put back.'
  if (!/^\w[\w.-]*$/.test(row.sessionId))
    return 'Its transcript is not named as the agent names them.'
  return formatOf(row.agent).launcher.obstacleAt?.(row.relativePath) ?? null
}

/** Opens a terminal on the agent's own resume, or else on a new session. */
export async function reopen(
  context: Context,
  row: SessionRow,
  request: ReopenRequest,
): Promise<Reopening & { unsentText: string | null }> {
  const session = caseOf(context, await observe(context), row)
  const ownPlan = planFor(context, session, row)
  const isOwn = request.agent === row.agent
  const isLive = session.judgement.ending === 'live'
  if (isLive && !isOwn) throw twoAgents(session)
  const plan = isOwn
    ? ownPlan
    : { ...ownPlan, obstacle: 'It is another agent’s session.', command: null }
  const root = isOwn ? row.root : context.places.agentDirs[request.agent]
  // A note would reach a running agent as one more message.
  const text = isLive ? null : await (plan.obstacle === null ? request.note() : request.prompt())
  const { launcher } = formatOf(request.agent)
  const open = (said: string | null): Promise<void> =>
    openTerminal({
      terminal: context.settings.terminal,
      folder: plan.folder,
      command: plan.obstacle === null ? launcher.resume(row.sessionId, said) : launcher.start(said),
      env: launcher.variablesFor(root, process.env),
    })

  const unsentText = await onlyOnce(context, row, async () => {
    try {
      await open(text?.replaceAll('\0', '') ?? null)
      return null
    } catch (error) {
      // The text can be too long, or the agent a batch file, which takes no free text safely.
      if (!(error instanceof BatonError && error.code === 'refused') || text === null) throw error
      await open(null)
      return text
    }
  })
  await markShutdown(context, await observe(context), [row.sessionId], null)
  // A new session has an id of its own, so nothing else would clear this one.
  if (plan.obstacle !== null) await setDismissed(context, row, true)
  context.changed('sessions')
  return { ...plan, unsentText }
}

async function onlyOnce<Result>(
  { archive, clock }: Context,
  row: SessionRow,
  start: () => Promise<Result>,
): Promise<Result> {
  await archive.write(() => {
    const sinceMs = clock() - (terminalOpenings.get(archive, row.sessionId)?.atMs ?? -Infinity)
    if (Math.abs(sinceMs) < STARTING_MS) {
      throw new BatonError('conflict', `A terminal was opened on ${row.sessionId} a moment ago.`)
    }
    terminalOpenings.put(archive, row.sessionId, { atMs: clock() }, row)
  })
  try {
    return await start()
  } catch (error) {
    await archive.write(() => terminalOpenings.remove(archive, row.sessionId))
    throw error
  }
}
