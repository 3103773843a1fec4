import { Ellipsis } from 'lucide-react'
import { type ReactNode, useRef, useState } from 'react'
import { Button } from './Button'
import { moveFocus } from './keys'

export interface MenuItem {
  title: string
  shortcut?: string | undefined
  /** Follows the title, in grey. */
  note?: string | null
  isCurrent?: boolean
  isDestructive?: boolean
  run: () => void
}

interface MenuProps {
  label: string
  variant: 'icon' | 'quiet'
  items: MenuItem[]
  /** What the button shows, in place of three dots. */
  children?: ReactNode
}

const MARGIN_PX = 8
const MAX_WIDTH_PX = 420

/** A menu hangs from the right edge of its button, unless that would cut it off. */
function keepInSight(menu: HTMLElement | null): void {
  if (!menu) return
  const pane = (menu.closest('.pane') ?? document.body).getBoundingClientRect()
  menu.style.maxWidth = `${Math.min(MAX_WIDTH_PX, pane.width - 2 * MARGIN_PX)}px`
  const { left, top } = menu.getBoundingClientRect()
  menu.style.translate = `${Math.max(0, pane.left + MARGIN_PX - left)}px`
  menu.style.maxHeight = `max(96px, ${window.innerHeight - top - MARGIN_PX}px)`
}

export function Menu({ label, variant, items, children }: MenuProps): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const button = useRef<HTMLButtonElement>(null)
  const firstIndex = Math.max(
    0,
    items.findIndex(({ isCurrent }) => isCurrent),
  )

  function close(): void {
    button.current?.focus()
    setOpen(false)
  }

  return (
    <div
      className="menu-anchor"
      onBlur={(event) => {
        if (!event.currentTarget.contains(event.relatedTarget)) setOpen(false)
      }}
    >
      <Button
        ref={button}
        variant={variant}
        title={label}
        aria-haspopup="menu"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {children ?? <Ellipsis />}
      </Button>
      {isOpen && (
        <div
          ref={keepInSight}
          role="menu"
          aria-label={label}
          className="menu floating"
          // Safari focuses no button on a click, so the blur would close the menu first.
          onMouseDown={(event) => event.preventDefault()}
          onKeyDown={(event) => {
            moveFocus(event, '[role=menuitem]', 'vertical')
            if (event.key !== 'Escape') return
            event.preventDefault()
            close()
          }}
        >
          {items.map((item, index) => (
            <button
              key={index}
              type="button"
              role="menuitem"
              tabIndex={index === firstIndex ? 0 : -1}
              autoFocus={index === firstIndex}
              aria-current={item.isCurrent}
              className={item.isDestructive ? 'row bad' : 'row'}
              onClick={() => {
                close()
                item.run()
              }}
            >
              <span className={item.note ? 'grow clip' : 'grow'} dir="auto">
                {item.title}
              </span>
              {item.note && <span className="menu-note detail clip">{item.note}</span>}
              {item.shortcut && <kbd aria-hidden>{item.shortcut}</kbd>}
            </button>
          ))}
        </div>
      )}
    </div>
  )
}
