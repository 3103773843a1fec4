import type { MenuItemConstructorOptions as Item } from 'electron'
import type { Destination } from '../../shared/events'

/** What both menus can do. */
export interface Actions {
  open: (to?: Destination) => void
  setDemo: (isDemo: boolean) => void
  quit: () => void
}

const SEPARATOR: Item = { type: 'separator' }

export function applicationMenu(actions: Actions, platform: string): Item[] {
  const settings: Item = {
    label: 'Settings…',
    accelerator: 'CommandOrControl+,',
    click: () => actions.open({ view: 'settings' }),
  }
  const search: Item = {
    label: 'Search…',
    accelerator: 'CommandOrControl+K',
    click: () => actions.open({ view: 'search' }),
  }
  const samples: Item[] = [
    { label: 'Try the Demo', click: () => actions.setDemo(true) },
    { label: 'Leave the Demo', click: () => actions.setDemo(false) },
  ]
  const editAndView: Item[] = [
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        ...roles('resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'),
        // The role's own key is Plus, which needs Shift on most keyboards.
        { role: 'zoomIn', accelerator: 'CommandOrControl+=', visible: false },
        SEPARATOR,
        ...roles('reload', 'toggleDevTools'),
      ],
    },
  ]

  if (platform !== 'darwin') {
    return [
      { label: '&File', submenu: [search, settings, SEPARATOR, ...roles('close', 'quit')] },
      ...editAndView,
      { label: '&Help', submenu: [...samples, SEPARATOR, { role: 'about' }] },
    ]
  }
  const hiding = roles('hide', 'hideOthers', 'unhide')
  return [
    {
      label: 'Baton',
      submenu: [
        { role: 'about' },
        SEPARATOR,
        settings,
        SEPARATOR,
        { role: 'services' },
        SEPARATOR,
        ...hiding,
        SEPARATOR,
        { role: 'quit' },
      ],
    },
    { label: 'File', submenu: [search, SEPARATOR, { role: 'close' }] },
    ...editAndView,
    { role: 'windowMenu' },
    { role: 'help', submenu: samples },
  ]
}

function roles(...names: Item['role'][]): Item[] {
  return names.map((role) => ({ role }))
}
