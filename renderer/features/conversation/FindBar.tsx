import { ChevronDown, ChevronUp, Search, X } from 'lucide-react'
import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from 'react'
import { formatCount, formatNumber } from '../../../shared/format/amount'
import type { Session } from '../../../shared/models/session'
import type { Query } from '../../api/use-query'
import { attempt } from '../../domain/attempt'
import { focusPane } from '../../domain/focus'
import { useCommand } from '../../stores/commands'
import {
  currentReading,
  type Find,
  setFind,
  shownBookmark,
  stepTo,
  useReading,
} from '../../stores/reading'
import { Button } from '../../ui/Button'
import { shortcutLabel } from '../../ui/keys'
import { useAwaitedFind } from './commands'
import { countMatches, matchFrom, matchNumber } from './matches'
import type { Found } from './use-found'

/** Each find reads the whole transcript. */
const TYPING_REST_MS = 150

interface FindBarProps {
  session: Session
  find: Find
  found: Query<Found>
}

export function FindBar({ session: { id }, find, found }: FindBarProps): ReactNode {
  const [next, previous] = [useCommand('match.next'), useCommand('match.previous')]
  /** What was typed and is not yet searched for. */
  const [draft, setDraft] = useState<string | null>(null)
  const wantsFirstMatch = useRef(false)

  const field = useRef<HTMLInputElement>(null)
  const isAwaited = useAwaitedFind((awaited) => awaited.id === id)
  useLayoutEffect(() => {
    if (!isAwaited) return
    field.current?.focus()
    field.current?.select()
    useAwaitedFind.setState({ id: null })
  }, [isAwaited])

  function submit(text: string): void {
    setDraft(null)
    if (find.by === 'text' && find.text === text) return
    wantsFirstMatch.current = true
    setFind(id, { by: 'text', text })
  }
  const onRest = useEffectEvent(submit)
  useEffect(() => {
    if (draft === null) return
    const timer = setTimeout(() => onRest(draft), TYPING_REST_MS)
    return () => clearTimeout(timer)
  }, [draft])

  useEffect(() => {
    if (!wantsFirstMatch.current || found.isLoading || !found.data) return
    wantsFirstMatch.current = false
    const reading = currentReading(id)
    const bookmark = shownBookmark(reading)
    const seq = typeof bookmark === 'object' ? bookmark.seq : 0
    const first = matchFrom(found.data.items, { subagent: reading.subagent, seq })
    if (first) stepTo(id, { ...first, terms: found.data.terms })
  }, [id, found.data, found.isLoading])

  function close(): void {
    setFind(id, null)
    focusPane('detail')
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return
    event.preventDefault()
    if (event.key === 'Escape') close()
    else if (draft !== null) submit(draft)
    else attempt(() => (event.shiftKey ? previous : next)?.run())
  }

  return (
    <div role="search" aria-label="In the conversation" className="find-bar row">
      <Search className="dim" />
      <input
        ref={field}
        className="grow"
        dir="auto"
        aria-label="Find in the conversation"
        placeholder="Find in the conversation"
        autoComplete="off"
        spellCheck={false}
        value={draft ?? find.text}
        onChange={(event) => setDraft(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <Tally id={id} found={found} />
      <div className="find-steps">
        <Button
          variant="quiet"
          title={`Previous match (${shortcutLabel('mod+shift+g')})`}
          disabled={!previous}
          onClick={() => previous?.run()}
        >
          <ChevronUp />
        </Button>
        <Button
          variant="quiet"
          title={`Next match (${shortcutLabel('mod+g')})`}
          disabled={!next}
          onClick={() => next?.run()}
        >
          <ChevronDown />
        </Button>
        <Button variant="quiet" title="Stop finding (Esc)" onClick={close}>
          <X />
        </Button>
      </div>
    </div>
  )
}

function Tally({ id, found }: Pick<Session, 'id'> & Pick<FindBarProps, 'found'>): ReactNode {
  const target = useReading(id, (reading) => reading.target)
  function describe({ items }: Found): string {
    const [count, number] = [countMatches(items), target && matchNumber(items, target)]
    if (count === 0) return 'No match'
    return number
      ? `${formatNumber(number)} of ${formatNumber(count)}`
      : formatCount(count, 'match', 'matches')
  }
  return (
    <span role="status" className={`find-tally detail clip ${found.error ? 'bad' : ''}`}>
      {found.error?.message ?? (found.data && describe(found.data))}
    </span>
  )
}
