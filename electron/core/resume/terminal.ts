// Takes sessions up again in a terminal.
import type { Output, ParsedInput } from '../../../shared/contract'
import { toOutcome } from '../../../shared/errors'
import type { SessionId } from '../../../shared/models/basics'
import type { Recovery } from '../../../shared/models/recovery'
import type { Agent } from '../../../shared/models/session'
import type { Context } from '../context'
import { findSession, type SessionRow } from '../db/sessions'
import { observe } from '../sessions/endings/observe'
import { sessionsBeforeReboot } from '../sessions/endings/reboot'
import { reopen } from '../sessions/endings/reopen'
import { recoverSession } from './recovery'

export function resumeInTerminal(
  context: Context,
  row: SessionRow,
  sendsNote: boolean,
  agent: Agent = row.agent,
): Promise<Output<'terminal.resume'>> {
  const draft = (): Promise<Recovery> => recoverSession(context, row)
  return reopen(context, row, {
    agent,
    note: async () => (sendsNote ? (await draft()).resumeNote : null),
    prompt: async () => (await draft()).prompt,
  })
}

export async function chosenAfterReboot(
  context: Context,
  ids: SessionId[] | undefined,
): Promise<SessionRow[]> {
  return (
    ids?.map((id) => findSession(context.mirror, id)) ??
    sessionsBeforeReboot(context, await observe(context))
  )
}

export async function reopenAfterReboot(
  context: Context,
  { ids }: ParsedInput<'reboot.reopen'>,
): Promise<Output<'reboot.reopen'>> {
  const results: Output<'reboot.reopen'> = []
  for (const row of await chosenAfterReboot(context, ids)) {
    // A note is a prompt, and would set every agent to work at once.
    const outcome = await toOutcome(() => resumeInTerminal(context, row, false))
    results.push({
      id: row.sessionId as SessionId,
      problem: outcome.ok ? null : outcome.error.message,
    })
  }
  return results
}
