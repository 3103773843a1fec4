import { AGENT_NAMES, AGENTS } from '../../../shared/agents'
import type { SessionId } from '../../../shared/models/basics'
import type { Session } from '../../../shared/models/session'
import { call } from '../../api/bridge'
import { useQuery } from '../../api/use-query'
import { copyNamed } from '../../domain/attempt'
import { sessionTitle } from '../../domain/entries'
import { useInterrupted } from '../../domain/status'
import type { Command } from '../../stores/commands'
import {
  showProject,
  showRecovery,
  showTab,
  useNavigation,
  useSelection,
} from '../../stores/navigation'
import { announce } from '../../stores/toast'
import { resumeInTerminal, useReopening } from './resume'

const SHOW_ALL: Command = {
  id: 'recovery.all',
  title: 'Show what needs recovery',
  keys: ['!'],
  run: () => showRecovery(null),
}

const COMPOSERS: Command[] = [
  {
    id: 'recovery.compose',
    title: 'Edit the resume prompt',
    keys: ['r'],
    run: () => showTab('prompt'),
  },
  {
    id: 'recovery.write',
    title: 'Write a handoff from this session',
    keys: ['h'],
    run: () => showTab('write'),
  },
]

export function useRecoveryCommands(): Command[] {
  const selection = useSelection()
  const isOnPage = useNavigation((state) => state.page === 'recovery')
  const query = useQuery(
    'sessions.get',
    selection?.kind === 'session' ? { id: selection.id } : null,
  )
  const session = query.isLoading ? undefined : query.data?.session
  const { plan } = useReopening(session)
  const interrupted = useInterrupted().data ?? []
  if (selection?.kind !== 'session') return [SHOW_ALL]
  const others = isOnPage ? after(interrupted, selection.id) : []
  // These need only the selection, so that a key pressed while its session loads is not lost.
  const moves = [...COMPOSERS, ...stepCommands(others), SHOW_ALL]
  if (!session) return moves

  const { id } = session
  const { command = null, folder = session.cwd } = plan ?? {}
  const commands: (Command | false | undefined)[] = [
    plan && {
      id: 'recovery.resume',
      title: plan.obstacle === null ? 'Resume in terminal' : 'New session in terminal',
      keys: ['shift+r'],
      menu: 'detail',
      run: () => resumeInTerminal(id),
    },
    ...AGENT_NAMES.map(
      (agent) =>
        plan &&
        agent !== session.agent && {
          id: `recovery.start.${agent}`,
          title: `Continue in ${AGENTS[agent].product}`,
          menu: 'detail' as const,
          run: () => resumeInTerminal(id, agent),
        },
    ),
    command !== null && {
      id: 'recovery.command',
      title: 'Copy resume command',
      menu: 'detail',
      run: () => copyNamed('Resume command', command),
    },
    folder !== null && {
      id: 'recovery.editor',
      title: 'Open in editor',
      keys: ['e'],
      menu: 'detail',
      run: () => call('terminal.openFolder', { folder }),
    },
    session.needsRecovery && {
      id: 'recovery.dismiss',
      title: 'Dismiss',
      keys: ['x'],
      menu: isOnPage ? undefined : 'detail',
      run: () => dismiss(session, isOnPage, others[0]),
    },
    session.isDismissed && {
      id: 'recovery.undismiss',
      title: 'Mark as needing recovery',
      menu: 'detail',
      run: () => call('endings.dismiss', { id, isDismissed: false }),
    },
    ...moves,
  ]
  return commands.filter((each) => typeof each === 'object')
}

/** The other sessions, from the one that follows round to the one before. */
function after(sessions: Session[], id: SessionId): Session[] {
  const index = sessions.findIndex((other) => other.id === id)
  return [...sessions.slice(index + 1), ...sessions.slice(0, Math.max(0, index))]
}

function stepCommands(others: Session[]): Command[] {
  const [next, previous] = [others.at(0), others.at(-1)]
  if (!next || !previous) return []
  return [
    {
      id: 'recovery.next',
      title: 'Next to recover',
      keys: ['j'],
      run: () => showRecovery(next.id),
    },
    {
      id: 'recovery.previous',
      title: 'Previous to recover',
      keys: ['k'],
      run: () => showRecovery(previous.id),
    },
  ]
}

/** On the page of sessions to recover, it goes on to the next, and undoing comes back. */
async function dismiss(
  session: Session,
  isOnPage: boolean,
  next: Session | undefined,
): Promise<void> {
  const { id } = session
  await call('endings.dismiss', { id })
  if (next) showRecovery(next.id)
  else if (isOnPage) showProject(null)
  announce(`Dismissed “${sessionTitle(session)}”`, async () => {
    await call('endings.dismiss', { id, isDismissed: false })
    if (isOnPage) showRecovery(id)
  })
}
