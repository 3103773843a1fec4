import { type ReactNode, useLayoutEffect } from 'react'
import type { Choice } from './choices'

interface ChoiceListProps {
  /** Each option's id is this, a hyphen and its index. */
  id: string
  choices: Choice[]
  activeIndex: number
  onPoint: (choice: Choice) => void
  onChoose: (choice: Choice) => void
}

export function ChoiceList(props: ChoiceListProps): ReactNode {
  const { id, choices, activeIndex, onPoint, onChoose } = props
  const activeKey = choices[activeIndex]?.key
  useLayoutEffect(() => {
    document.getElementById(`${id}-${activeIndex}`)?.scrollIntoView({ block: 'nearest' })
  }, [id, activeIndex, activeKey])

  const groups = [...new Set(choices.map(({ group }) => group))]
  return (
    <div
      id={id}
      role="listbox"
      aria-label="Results"
      className="choices"
      hidden={choices.length === 0}
      // Typing goes on in the field, whatever is clicked.
      onMouseDown={(event) => event.preventDefault()}
    >
      {groups.map((group) => (
        <div key={group} role="group" aria-label={group}>
          <p className="group-label" aria-hidden>
            {group}
          </p>
          {choices.map(
            (choice, index) =>
              choice.group === group && (
                <div
                  key={choice.key}
                  id={`${id}-${index}`}
                  role="option"
                  aria-selected={index === activeIndex}
                  className="entry"
                  onPointerMove={() => onPoint(choice)}
                  onClick={() => onChoose(choice)}
                >
                  {choice.content}
                </div>
              ),
          )}
        </div>
      ))}
    </div>
  )
}
