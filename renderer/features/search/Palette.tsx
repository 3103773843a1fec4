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
import { attempt } from '../../domain/attempt'
import { copyResumePrompt } from '../../domain/resume-prompt'
import { closePalette, notePaletteQuery, usePalette } from '../../stores/palette'
import { itemAfterKey, shortcutLabel } from '../../ui/keys'
import { Modal } from '../../ui/Modal'
import { ChoiceList } from './ChoiceList'
import { type Choice, RECENT } from './choices'
import './palette.css'
import { toQuery, type Typed, withText } from './query'
import { Remarks } from './Remarks'
import { useChoices } from './use-choices'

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
  const [activeKey, setActiveKey] = useState(last.isForCommands ? null : last.activeKey)
  const field = useRef<HTMLInputElement>(null)
  useEffect(() => {
    if (!last.isForCommands) field.current?.select()
  }, [last])
  useLayoutEffect(() => notePaletteQuery(toQuery(typed), activeKey), [typed, activeKey])
  const [isLastSearch, setLastSearch] = useState(true)
  function change(next: Typed): void {
    setTyped(next)
    setActiveKey(null)
    setLastSearch(false)
  }
  const { choices, search, showAll } = useChoices(typed, change, isLastSearch)
  // Earlier searches stand above the results, but Enter takes the best result.
  const found = showAll ? choices.filter(({ group }) => group !== RECENT) : choices
  const active = choices.find(({ key }) => key === activeKey) ?? found[0]
  const activeIndex = active ? choices.indexOf(active) : -1

  function leaveForResults(): void {
    flushSync(closePalette)
    showAll?.()
  }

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
    if (event.key === 'Enter' && event.shiftKey && showAll) {
      event.preventDefault()
      leaveForResults()
    } else if (event.key === 'Enter') {
      event.preventDefault()
      const isCopy = event.ctrlKey || event.metaKey
      if (search.isLoading) earlyEnter.current = { isCopy }
      else choose(active, isCopy)
    } else if (event.key === 'Backspace' && event.currentTarget.selectionEnd === 0) {
      change({ ...typed, filters: typed.filters.slice(0, -1) })
    } else if (event.key !== 'Home' && event.key !== 'End') {
      const next = itemAfterKey(event, choices, active)
      if (next) setActiveKey(next.key)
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
        {showAll && (
          <button type="button" className="all-results row detail" onClick={leaveForResults}>
            All results <kbd>{shortcutLabel('shift+enter')}</kbd>
          </button>
        )}
      </div>
      <Remarks query={toQuery(typed)} count={found.length} search={search} />
      <ChoiceList
        id={listId}
        choices={choices}
        activeIndex={activeIndex}
        onPoint={({ key }) => setActiveKey(key)}
        onChoose={(choice) => choose(choice, false)}
      />
      <Hints active={active} />
    </>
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
