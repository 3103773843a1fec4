import { Menu, type MenuItemConstructorOptions } from 'electron'
import type { Row, TrayAction } from './menu-model'
import { asMenuLabel } from './plain-text'

export function buildMenu(sections: Row[][], perform: (action: TrayAction) => void): Electron.Menu {
  const toItem = ({ label, action, submenu }: Row): MenuItemConstructorOptions => ({
    label: asMenuLabel(label),
    enabled: Boolean(action ?? submenu),
    ...(action && { click: () => perform(action) }),
    ...(submenu && { submenu: submenu.map(toItem) }),
  })
  const separator: MenuItemConstructorOptions = { type: 'separator' }
  return Menu.buildFromTemplate(
    sections.flatMap((rows) => [separator, ...rows.map(toItem)]).slice(1),
  )
}
