/** What any installed `baton` must do, far from the checkout. */
import { appendFileSync } from 'node:fs'
import type { Page } from '@playwright/test'
import { expect } from '../support/e2e'
import { openWindow } from '../support/e2e/window'
import { projectIn, sessionIn } from '../support/e2e/work'
import { environmentFor } from '../support/environment'
import { startProcess } from '../support/processes'

export const REQUEST = 'Round the cart total to whole cents'

/** One session, long enough for the indexer's thread to start. */
export async function workIn(home: string) {
  const { folder } = await projectIn(home, 'shop')
  const session = sessionIn(home, folder).prompt(REQUEST).reply('Rounded.').endTurn().flush()
  const record = JSON.stringify({ type: 'progress', data: 'x'.repeat(5 * 2 ** 20) })
  appendFileSync(session.path, `${record}\n`)
  return session
}

export async function expectWorkingCommand(
  baton: string,
  home: string,
  sessionId: string,
  page: Page,
) {
  const start = (...args: string[]) =>
    startProcess(baton, args, { cwd: home, env: environmentFor(home) })
  async function json(...args: string[]) {
    const { code, stdout, stderr } = await start('--json', ...args).finished
    expect(code, stderr).toBe(0)
    return JSON.parse(stdout)
  }

  expect(await json('search', 'cents')).toMatchObject([{ id: sessionId }])
  expect((await json('recover', sessionId)).prompt).toContain(REQUEST)

  const server = start('serve')
  try {
    const window = await openWindow(page, { url: await server.firstLine() })
    await expect(window.messages).toContainText('Rounded.')
  } finally {
    await server.stop()
  }
}
