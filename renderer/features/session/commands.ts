import { AGENTS } from '../../../shared/agents'
import { formatCount } from '../../../shared/format/amount'
import type { HandoffSummary } from '../../../shared/models/handoff'
import type { Session } from '../../../shared/models/session'
import { call } from '../../api/bridge'
import { useQuery } from '../../api/use-query'
import { copyNamed } from '../../domain/attempt'
import { sessionTitle } from '../../domain/entries'
import { exportTo } from '../../domain/folders'
import type { Command } from '../../stores/commands'
import { forgetHistory } from '../../stores/history'
import { jumpTo, select, useSelection } from '../../stores/navigation'
import { showPane } from '../../stores/pane'
import { ask } from '../../stores/question'
import { announce } from '../../stores/toast'
import { useRenaming } from './renaming'

export function useSessionCommands(): Command[] {
  const selection = useSelection()
  const input = selection?.kind === 'session' ? { id: selection.id } : null
  const { session, handoffs = [] } = useQuery('sessions.get', input).data ?? {}
  if (!session) return []
  const commands: (Command | false)[] = [
    session.source === 'archive' && {
      id: 'session.restore',
      title: `Put back, so that ${AGENTS[session.agent].product} can resume it`,
      run: () => putBack(session),
    },
    {
      id: 'session.rename',
      title: 'Rename…',
      keys: ['f2'],
      menu: 'detail',
      run() {
        showPane('detail')
        useRenaming.setState({ id: session.id })
      },
    },
    {
      id: 'session.copy-id',
      title: 'Copy session id',
      menu: 'detail',
      run: () => copyNamed('Session id', session.id),
    },
    (session.source === 'transcript' || session.source === 'archive') && {
      id: 'session.export',
      title: 'Export transcript…',
      menu: 'detail',
      run: () => exportSession(session),
    },
    {
      id: 'session.export-markdown',
      title: 'Export as Markdown…',
      menu: 'detail',
      run: () =>
        exportTo('Export the conversation as Markdown, with secrets hidden', (folder) =>
          call('sessions.exportMarkdown', { id: session.id, folder }),
        ),
    },
    {
      id: 'session.forget',
      title: 'Forget session…',
      menu: 'detail',
      isDestructive: true,
      run: () => askToForget(session, handoffs),
    },
  ]
  return commands.filter((command) => command !== false)
}

export function exportSession({ id }: Session, generation?: number): Promise<void> {
  return exportTo('Export an exact copy of the transcript', (folder) =>
    call('sessions.export', { id, folder, generation }),
  )
}

async function putBack({ id, agent }: Session): Promise<void> {
  const { warnings } = await call('sessions.restore', { id })
  const notes = warnings.map(({ path, message }) => ` ${path}: ${message}`).join('')
  announce(`Put back. ${AGENTS[agent].product} can resume it again.${notes}`)
}

function askToForget(session: Session, handoffs: HandoffSummary[]): void {
  const onDisk = handoffs.filter(({ state }) => state === 'current')
  const goneCount = handoffs.length - onDisk.length
  const { product } = AGENTS[session.agent]
  ask({
    kind: 'loss',
    title: `Forget “${sessionTitle(session)}”?`,
    paragraphs: [
      'Baton removes this session from its index and archive, and never reads it again.',
      ...(goneCount > 0
        ? [
            `With it ${goneCount === 1 ? 'goes' : 'go'} ${formatCount(goneCount, 'handoff version')} made from it.`,
          ]
        : []),
      ...onDisk.map(
        ({ path }) =>
          `${path} was written from it, and stays in Baton for as long as the file is there.`,
      ),
      session.resumable
        ? `${product}’s own file remains: ${session.transcriptPath}`
        : `${product} no longer has its transcript, so this cannot be undone.`,
    ],
    act: 'Forget session',
    async run() {
      const { remainingPath } = await call('sessions.forget', { id: session.id })
      jumpTo(session.endedAt === null ? null : { to: 'day', at: session.endedAt })
      select(null)
      forgetHistory()
      announce(remainingPath ? `Forgotten. ${product}’s own file remains.` : 'Forgotten')
    },
  })
}
