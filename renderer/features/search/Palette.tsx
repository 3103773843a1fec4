import { Search } from 'lucide-react'
import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from 'react'
import { flushSync } from 'react-dom'
import { formatCount } from '../../../shared/format/amount'
import { attempt } from '../../domain/attempt'
import { copyResumePrompt } from '../../domain/resume-prompt'
import { useProgress } from '../../domain/status'
import { closePalette, notePaletteQuery, usePalette } from '../../stores/palette'
import { indexAfterKey, shortcutLabel } from '../../ui/keys'
import { Modal } from '../../ui/Modal'
import { Failed, Loading } from '../../ui/states'
import { ChoiceList } from './ChoiceList'
import type { Choice } from './choices'
import './palette.css'
import { toQuery, type Typed, withText } from './query'
import { type Choices, useChoices } from './use-choices'

export function Palette(): ReactNode {
  if (!usePalette((state) => state.isOpen)) return null
  return (
    <Modal label="Search and commands" className="palette" onClose={closePalette}>
      <Finder />
    </Modal>
  )
}

function choose(choice: Choice | undefined, isCopy: boolean): void {
  if (!choice) return
  const { target } = choice
  // Closing gives focus back first, so that the choice can move it or open another dialog.
  if (!choice.staysOpen) flushSync(closePalette)
  attempt(isCopy && target ? () => copyResumePrompt(target) : choice.run)
}

function Finder(): ReactNode {
  const listId = useId()
  const [last] = useState(usePalette.getState)
  // The last search comes back as plain text, so that typing replaces its filters too.
  const [typed, setTyped] = useState<Typed>({
    filters: [],
    text: last.isForCommands ? '>' : last.query,
  })
  const [index, setIndex] = useState(last.isForCommands ? 0 : last.index)
  const field = useRef<HTMLInputElement>(null)
  useEffect(() => {
    if (!last.isForCommands) field.current?.select()
  }, [last])
  useLayoutEffect(() => notePaletteQuery(toQuery(typed), index), [typed, index])
  function change(next: Typed): void {
    setTyped(next)
    setIndex(0)
  }
  const { choices, search } = useChoices(typed, (text) => change(withText(typed, text)))
  const activeIndex = Math.min(index, choices.length - 1)
  const active = choices[activeIndex]

  // Enter can come before the results of what was typed. It then waits for them.
  const earlyEnter = useRef<{ isCopy: boolean }>(null)
  const onResults = useEffectEvent(() => {
    const enter = earlyEnter.current
    earlyEnter.current = null
    if (enter) queueMicrotask(() => choose(active, enter.isCopy))
  })
  useEffect(() => {
    if (!search.isLoading) onResults()
  }, [search.isLoading])

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    if (event.nativeEvent.isComposing) return
    earlyEnter.current = null
    if (event.key === 'Enter') {
      event.preventDefault()
      const isCopy = event.ctrlKey || event.metaKey
      if (search.isLoading) earlyEnter.current = { isCopy }
      else choose(active, isCopy)
    } else if (event.key === 'Backspace' && event.currentTarget.selectionEnd === 0) {
      change({ ...typed, filters: typed.filters.slice(0, -1) })
    } else if (event.key !== 'Home' && event.key !== 'End') {
      const place = { index: activeIndex, count: choices.length, direction: 'vertical' } as const
      const next = indexAfterKey(event, place)
      if (next === null) return
      event.preventDefault()
      setIndex(next)
    }
  }

  return (
    <>
      <div className="palette-field row">
        <Search className="dim" />
        {typed.filters.map((filter) => (
          <button
            key={filter}
            type="button"
            className="chip clip"
            title="Remove this filter"
            tabIndex={-1}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() =>
              change({ ...typed, filters: typed.filters.filter((other) => other !== filter) })
            }
          >
            {filter}
          </button>
        ))}
        <input
          ref={field}
          role="combobox"
          dir="auto"
          aria-label="Search"
          aria-expanded={choices.length > 0}
          aria-controls={listId}
          aria-activedescendant={active && `${listId}-${activeIndex}`}
          placeholder={typed.filters.length > 0 ? '' : 'Search sessions and handoffs'}
          spellCheck={false}
          value={typed.text}
          onChange={(event) => change(withText(typed, event.target.value))}
          onKeyDown={onKeyDown}
        />
      </div>
      <Remarks query={toQuery(typed)} choices={choices} search={search} />
      <ChoiceList
        id={listId}
        choices={choices}
        activeIndex={activeIndex}
        onPoint={setIndex}
        onChoose={(choice) => choose(choice, false)}
      />
      <Hints active={active} />
    </>
  )
}

function Remarks({ query, choices, search }: Choices & { query: string }): ReactNode {
  const isIndexing = useProgress()?.stage === 'indexing'
  const notes = [
    ...(search.data?.notes ?? []),
    ...(search.data && isIndexing ? ['Still indexing, so older sessions may be missing.'] : []),
  ]
  return (
    <div role="status" className="palette-remarks">
      {search.error && <Failed error={search.error} retry={search.retry} />}
      {notes.map((note) => (
        <p key={note} className="detail warn">
          {note}
        </p>
      ))}
      {choices.length > 0 ? (
        <span className="unseen">{formatCount(choices.length, 'result')}</span>
      ) : search.isLoading ? (
        <Loading>Searching…</Loading>
      ) : (
        !search.error && <p className="no-match dim">No match for “{query}”</p>
      )}
    </div>
  )
}

function Hints({ active }: { active: Choice | undefined }): ReactNode {
  const hints = [
    ['enter', active?.verb],
    ['mod+enter', active?.target && 'Copy resume prompt'],
    ['>', 'Commands'],
    ['escape', 'Close'],
  ] as const
  return (
    <p className="palette-hints row detail">
      {hints.map(
        ([shortcut, act]) =>
          act && (
            <span key={shortcut}>
              <kbd>{shortcutLabel(shortcut)}</kbd> {act}
            </span>
          ),
      )}
    </p>
  )
}
