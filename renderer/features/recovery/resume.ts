import { create } from 'zustand'
import type { SessionId } from '../../../shared/models/basics'
import type { Agent, Reopening, Session } from '../../../shared/models/session'
import { call, copyText } from '../../api/bridge'
import { useQuery } from '../../api/use-query'
import { allSaved } from '../../domain/saving'
import { announce } from '../../stores/toast'

/** The sessions that the user wants resumed without a note. */
const useSilent = create<Record<SessionId, boolean>>()(() => ({}))

export const useSendsNote = (id: SessionId): boolean => useSilent((silent) => !silent[id])

export const setSendsNote = (id: SessionId, sendsNote: boolean): void =>
  useSilent.setState({ [id]: !sendsNote })

/** How a session can be taken up again, or why it cannot. A live one has neither. */
export function useReopening(session: Session | undefined): { plan?: Reopening; refusal?: string } {
  const input = session && !session.live ? { id: session.id } : null
  const { data, error, isLoading } = useQuery('terminal.plan', input)
  return isLoading ? {} : { plan: data, refusal: error?.message }
}

export async function resumeInTerminal(id: SessionId, agent?: Agent): Promise<void> {
  await allSaved()
  const sendsNote = !useSilent.getState()[id]
  const { obstacle, unsentText } = await call('terminal.resume', { id, sendsNote, agent })
  const done = obstacle === null ? 'Resuming in a terminal' : 'Starting a new session in a terminal'
  if (unsentText !== null) await copyText(unsentText)
  announce(unsentText === null ? done : `${done}. Paste its first message from the clipboard.`)
}
