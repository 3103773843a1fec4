import * as Radix from '@radix-ui/react-dropdown-menu'
import { type ReactElement, type ReactNode, useState } from 'react'

export interface MenuItem {
  title: string
  shortcut?: string | undefined
  /** Follows the title, in grey. */
  note?: string | null
  isCurrent?: boolean
  isDestructive?: boolean
  run: () => void
}

/** A menu and its button. It is first drawn when the button is pressed, so it starts open. */
export function Dropdown(props: { button: ReactElement; items: MenuItem[] }): ReactNode {
  const [button, setButton] = useState<HTMLElement | null>(null)
  const [isOpen, setOpen] = useState(true)
  // Radix gives the focus back on a timer: too late for the next key, or a dialog that an item opens.
  const leave = (): void => button?.focus()
  const firstIndex = Math.max(
    0,
    props.items.findIndex(({ isCurrent }) => isCurrent),
  )
  return (
    // A modal menu adds a style element, which the content security policy blocks.
    <Radix.Root modal={false} open={isOpen} onOpenChange={setOpen}>
      <Radix.Trigger
        asChild
        ref={setButton}
        // Radix listens for pointer and keys, but a screen reader may send only a click.
        onClick={({ detail }) => detail === 0 && setOpen(!isOpen)}
      >
        {props.button}
      </Radix.Trigger>
      {button && (
        <Radix.Portal container={button.closest('main')}>
          <Radix.Content
            className="menu floating"
            align="end"
            sideOffset={4}
            collisionBoundary={button.closest('.pane')}
            collisionPadding={8}
            onEscapeKeyDown={leave}
            onCloseAutoFocus={(event) => event.preventDefault()}
            onKeyDownCapture={(event) => {
              if (event.key !== 'Tab') return
              // Radix would swallow it.
              event.stopPropagation()
              leave()
            }}
          >
            {props.items.map((item, index) => (
              <Radix.Item
                key={index}
                asChild
                // Letters are shortcuts, so they do not search the menu.
                textValue=""
                aria-current={item.isCurrent}
                className={item.isDestructive ? 'row bad' : 'row'}
                onSelect={() => {
                  leave()
                  item.run()
                }}
              >
                <button type="button" autoFocus={index === firstIndex}>
                  <span className={item.note ? 'grow clip' : 'grow'} dir="auto">
                    {item.title}
                  </span>
                  {item.note && <span className="menu-note detail clip">{item.note}</span>}
                  {item.shortcut && <kbd aria-hidden>{item.shortcut}</kbd>}
                </button>
              </Radix.Item>
            ))}
          </Radix.Content>
        </Radix.Portal>
      )}
    </Radix.Root>
  )
}
