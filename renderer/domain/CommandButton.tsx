import type { ReactNode } from 'react'
import { useCommand, useCommands } from '../stores/commands'
import { Button, type ButtonProps } from '../ui/Button'
import { shortcutLabel } from '../ui/keys'
import { attempt } from './attempt'
import { Menu } from './Menu'

/** A button for a command, with its shortcut as a tooltip. Absent while the command is. */
export function CommandButton({ id, children, ...props }: ButtonProps & { id: string }): ReactNode {
  const command = useCommand(id)
  if (!command) return null
  const shortcut = command.keys?.[0]
  return (
    <Button
      title={shortcut ? `${command.title} (${shortcutLabel(shortcut)})` : command.title}
      onClick={() => attempt(command.run)}
      {...props}
    >
      {children ?? command.title}
    </Button>
  )
}

export function CommandMenu({ menu }: { menu: 'detail' | 'project' }): ReactNode {
  const items = useCommands()
    .filter((command) => command.menu === menu)
    .map(({ title, keys, isDestructive, run }) => ({
      title,
      isDestructive,
      shortcut: keys?.[0] && shortcutLabel(keys[0]),
      run: () => attempt(run),
    }))
  if (items.length === 0) return null
  if (menu === 'project') return <Menu label="Project actions" variant="quiet" items={items} />
  return <Menu label="More actions" variant="icon" items={items} />
}
