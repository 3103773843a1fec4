/** The parts of Baton's window, found as a screen reader would find them. */
import path from 'node:path'
import { expect, type Page } from '@playwright/test'
import {
  type TranscriptOptions,
  TranscriptWriter,
} from '../../../electron/core/demo/transcript-writer'

export type Window = ReturnType<typeof windowOf>

export function windowOf(page: Page) {
  const timeline = page.getByRole('listbox', { name: 'Timeline' })
  const detail = page.getByRole('region', { name: 'Detail' })
  const palette = page.getByRole('dialog', { name: 'Search and commands' })
  const sidebar = page.getByRole('navigation', { name: 'Projects' })

  async function type(text: string) {
    await expect(page.getByRole('navigation').first()).toBeVisible()
    await page.keyboard.press('ControlOrMeta+k')
    await palette.getByRole('combobox').fill(text)
  }

  return {
    page,
    sidebar,
    timeline,
    detail,
    palette,
    title: detail.getByRole('heading', { level: 1 }),
    selected: timeline.getByRole('option', { selected: true }),
    messages: detail.getByRole('group', { name: 'Messages' }),
    toast: page.getByRole('status', { name: 'Last action' }),
    entry: (text: string | RegExp) => timeline.getByRole('option').filter({ hasText: text }),
    tab: (name: string | RegExp) => detail.getByRole('tab', { name }),
    button: (name: string | RegExp) => page.getByRole('button', { name }),
    indexed: () => expect(sidebar).toContainText('Up to date'),
    /** Leaves Now for the timeline of all projects. */
    async showActivity() {
      await expect(page.getByRole('navigation').first()).toBeVisible()
      await page.keyboard.press('a')
      await expect(page.getByRole('region', { name: 'Now' })).toBeHidden()
    },
    /** Opens the palette and types into it. */
    type,
    /** Takes the palette's first choice: the best search result, or after `>` a command. */
    async go(text: string) {
      await type(text)
      await page.keyboard.press('Enter')
      await expect(palette).toBeHidden()
    },
  }
}

/** Opens what `baton serve` serves, and waits until the home is indexed. */
export async function openNow(page: Page, server: { url: string }) {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  await page.goto(server.url)
  const window = windowOf(page)
  await window.indexed()
  return window
}

/** The same, and goes on from Now to the timeline. */
export async function openWindow(page: Page, server: { url: string }) {
  const window = await openNow(page, server)
  await window.showActivity()
  return window
}

/** A session in the project `~/code/api`. */
export function sessionIn(home: string, options: Partial<TranscriptOptions> = {}) {
  const [claudeDir, cwd] = [path.join(home, '.claude'), path.join(home, 'code', 'api')]
  return new TranscriptWriter({ claudeDir, cwd, ...options })
}
