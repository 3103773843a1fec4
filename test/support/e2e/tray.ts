import path from 'node:path'
import { type ElectronApplication, expect } from '@playwright/test'
import type { Desktop, Rectangle } from './desktop'
import { inMainOf } from './in-main'

/** Kept by `observed-main.mjs`, in the app's main process. */
declare const observed: {
  menu: Electron.Menu | null
  icons: string[]
  clicked: string[]
  notifications: { title: string; body: string }[]
}

const ICON_CENTRE = [12, 12]
/** In GTK's default theme. */
const MENU_PADDING = 4
const SEPARATOR_HEIGHT = 1
/** How long one try waits for the desktop, before the menu is opened anew. */
const TRY = { timeout: 5000 }

const isIcon = ({ x, y, width }: Rectangle) => x >= 0 && x < 10 && y < 10 && width > 10
/** It hangs from the icon, as does the tooltip, which is less tall. */
const isMenu = ({ x, y, height }: Rectangle) => x < 20 && y < 30 && height > 80

export async function openTrayMenu(
  { xdotool, windowsOf }: Desktop,
  pid: number,
): Promise<Rectangle> {
  const windows = () => windowsOf(pid)
  const find = async () => (await windows()).find(isMenu)
  await expect.poll(async () => (await windows()).some(isIcon)).toBe(true)
  if (await find()) await xdotool('key', 'Escape')
  await expect.poll(find, TRY).toBeUndefined()
  await xdotool('mousemove', ...ICON_CENTRE, 'click', 3)
  await expect.poll(find, TRY).toBeDefined()
  return (await find())!
}

export function trayOf(electron: ElectronApplication, desktop: Desktop | null) {
  const inMain = inMainOf(electron)
  const items = () =>
    inMain(() =>
      (observed.menu?.items ?? []).map(({ label, type }) => ({
        label: label.replaceAll('&&', '&'),
        isSeparator: type === 'separator',
      })),
    )
  const clicks = () => inMain(() => observed.clicked.map((label) => label.replaceAll('&&', '&')))
  const labels = async () =>
    (await items()).filter((item) => !item.isSeparator).map((item) => item.label)

  const openMenu = (on: Desktop) => openTrayMenu(on, electron.process().pid!)

  async function clickRow(index: number, rows: { isSeparator: boolean }[]) {
    if (!desktop) return inMain((_, at) => void observed.menu!.items[at].click(), index)
    const menu = await openMenu(desktop)
    expect(await items(), 'the menu changed while it was opening').toEqual(rows)
    const separators = rows.filter((row) => row.isSeparator).length
    const rowHeight =
      (menu.height - 2 * MENU_PADDING - separators * SEPARATOR_HEIGHT) / (rows.length - separators)
    const top = rows
      .slice(0, index)
      .reduce((sum, row) => sum + (row.isSeparator ? SEPARATOR_HEIGHT : rowHeight), MENU_PADDING)
    const [x, y] = [menu.x + 40, Math.round(menu.y + top + rowHeight / 2)]
    // GTK wants to see the pointer move inside the row before it takes a click.
    await desktop.xdotool('mousemove', x, y, 'mousemove', x + 10, y, 'click', 1)
  }

  /** Waits for a row: one with just this label, or one that matches. */
  async function row(wanted: string | RegExp) {
    const matcher = typeof wanted === 'string' ? wanted : expect.stringMatching(wanted)
    await expect.poll(labels).toContainEqual(matcher)
  }

  return {
    /** The top-level rows as they are now. Use with `expect.poll`. */
    labels,
    row,
    /** The rows of the menu that the app started with. */
    firstLabels: () => inMain(() => observed.firstLabels),
    /** Every label as the desktop gets it, with those of submenus. */
    rawLabels: () =>
      inMain(() =>
        (observed.menu?.items ?? [])
          .flatMap((item) => [item, ...(item.submenu?.items ?? [])])
          .map(({ label }) => label),
      ),
    /** Every icon so far, the present one last: `normal`, `attention` or `copied`. */
    icons: async () =>
      (await inMain(() => observed.icons)).map((file) =>
        path.parse(file).name.replace('Template', ''),
      ),
    notifications: () => inMain(() => observed.notifications),
    /** Opens the real menu and leaves it open. Returns where it is on the screen. */
    open: () => openMenu(desktop!),
    /** Waits for the row, opens the real menu with the mouse and clicks the row. */
    async click(wanted: string | RegExp) {
      await row(wanted)
      const isWanted = (label: string) =>
        typeof wanted === 'string' ? label === wanted : wanted.test(label)
      const before = (await clicks()).length
      // A row that ends the app has been clicked when the app is gone.
      const newClicks = async () => (await clicks().catch(() => null))?.slice(before) ?? null
      // An update of the menu closes it, as it would under a user's hand.
      await expect(async () => {
        if ((await newClicks())?.length !== 0) return
        const rows = await items()
        await clickRow(
          rows.findIndex(({ label }) => isWanted(label)),
          rows,
        )
        await expect.poll(newClicks, TRY).not.toEqual([])
      }).toPass({ timeout: 60_000 })
      expect((await newClicks())?.filter((label) => !isWanted(label)) ?? []).toEqual([])
    },
  }
}
