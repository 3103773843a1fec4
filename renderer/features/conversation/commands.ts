import { useEffect } from 'react'
import { create } from 'zustand'
import type { SessionId } from '../../../shared/models/basics'
import { useQuery } from '../../api/use-query'
import type { Command } from '../../stores/commands'
import { showConversation, useSelection } from '../../stores/navigation'
import { showPane } from '../../stores/pane'
import { currentReading, setFind, stepTo } from '../../stores/reading'
import { matchesIn } from './marks'
import { matchBeside } from './matches'
import { type Found, useFound } from './use-found'

/** The session whose find field is to take the focus, as soon as it is drawn. */
export const useAwaitedFind = create<{ id: SessionId | null }>()(() => ({ id: null }))

export function useConversationCommands(): Command[] {
  const selection = useSelection()
  const id = selection?.kind === 'session' ? selection.id : null
  const detail = useQuery('sessions.get', id && { id })
  const { data: found, isLoading } = useFound(detail.isLoading ? undefined : detail.data?.session)

  // Letters that are meant for the field must not run their shortcuts meanwhile.
  useEffect(() => {
    function holdLetter(event: KeyboardEvent): void {
      const isLetter = event.key.length === 1 && !event.ctrlKey && !event.metaKey
      if (isLetter && useAwaitedFind.getState().id !== null) event.preventDefault()
    }
    window.addEventListener('keydown', holdLetter, true)
    return () => {
      window.removeEventListener('keydown', holdLetter, true)
      useAwaitedFind.setState({ id: null })
    }
  }, [id])

  if (!id) return []
  const find: Command = {
    id: 'conversation.find',
    title: 'Find in the conversation',
    keys: ['mod+f'],
    menu: 'detail',
    run: () => startFinding(id),
  }
  if (!found?.items.length) return [find]
  const step = (by: 1 | -1) => () => isLoading || stepThrough(id, found, by)
  return [
    find,
    { id: 'match.next', title: 'Next match', keys: ['mod+g', 'f3'], run: step(1) },
    {
      id: 'match.previous',
      title: 'Previous match',
      keys: ['mod+shift+g', 'shift+f3'],
      run: step(-1),
    },
  ]
}

function startFinding(id: SessionId): void {
  if (!currentReading(id).find) setFind(id, { by: 'text', text: '' })
  showConversation()
  showPane('detail')
  useAwaitedFind.setState({ id })
}

function stepThrough(id: SessionId, { items, terms }: Found, step: 1 | -1): void {
  const { target, find, subagent } = currentReading(id)
  const from = target ?? { anchor: { subagent, seq: -1 }, markIndex: null }
  const shownMarks = matchesIn(document.querySelector('.item[data-target]')).length
  const next = matchBeside(items, from, step, shownMarks)
  if (!next) return
  stepTo(id, { ...next, terms, markIndex: find?.by === 'search' ? null : next.markIndex })
  showConversation()
}
