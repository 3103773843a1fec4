import { Ellipsis } from 'lucide-react'
import { type ReactNode, useRef, useState } from 'react'
import { Button } from './Button'
import { moveFocus } from './keys'

export interface MenuItem {
  title: string
  shortcut: string | undefined
  isDestructive: boolean
  run: () => void
}

interface MenuProps {
  label: string
  variant: 'icon' | 'quiet'
  items: MenuItem[]
}

export function Menu({ label, variant, items }: MenuProps): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const button = useRef<HTMLButtonElement>(null)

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
        <Ellipsis />
      </Button>
      {isOpen && (
        <div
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
              key={item.title}
              type="button"
              role="menuitem"
              tabIndex={-1}
              autoFocus={index === 0}
              className={item.isDestructive ? 'row bad' : 'row'}
              onClick={() => {
                close()
                item.run()
              }}
            >
              <span className="grow clip">{item.title}</span>
              {item.shortcut && <kbd aria-hidden>{item.shortcut}</kbd>}
            </button>
          ))}
        </div>
      )}
    </div>
  )
}
