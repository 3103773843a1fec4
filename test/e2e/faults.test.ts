import { readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { batonJson } from '../support/baton'
import { expect, test } from '../support/e2e'
import { windowOf } from '../support/e2e/window'
import { projectIn, sessionIn } from '../support/e2e/work'
import { writeFiles } from '../support/folders'

/** No input is known to kill the reader, so the parser is made to die of one word. */
const DIE_OF_HEMLOCK = `const parse = JSON.parse
  JSON.parse = (text, reviver) =>
    String(text).includes('hemlock') ? process.kill(process.pid, 'SIGKILL') : parse(text, reviver)`

test('the app outlives a corrupt mirror, a killed service and a file that kills it', async ({
  home,
  launch,
}) => {
  async function workOn(name: string, request: string) {
    const { folder } = await projectIn(home, name)
    return sessionIn(home, folder).prompt(request).reply('Done.').endTurn().flush()
  }
  await workOn('shop', 'Fix the cart total')
  const { mirrorPath } = await batonJson(home, ['scan'])
  writeFileSync(mirrorPath, readFileSync(mirrorPath).fill(0x5a, 0, 40_000))
  const app = await launch({ args: ['--hidden'] })

  await app.tray.row('shop: Fix the cart total')
  await app.tray.click(/^1 warning/)
  const window = windowOf(await app.window())
  const warnings = window.page.getByRole('group', { name: 'Warnings' })
  await expect(warnings).toContainText('The mirror was corrupt')

  await test.step('a killed service is restarted, and tray and window catch up', async () => {
    writeFiles(home, { 'die.cjs': DIE_OF_HEMLOCK })
    const options = `--require ${JSON.stringify(path.join(home, 'die.cjs'))}`
    const pid = await app.inMain(({ app }, forLaterServices) => {
      process.env.NODE_OPTIONS = forLaterServices
      return app.getAppMetrics().find(({ name }) => name === 'Baton service')!.pid
    }, options)
    process.kill(pid, 'SIGKILL')
    await workOn('docs', 'Rewrite the install page')

    await app.tray.row('docs: Rewrite the install page')
    await expect(window.sidebar).toContainText('docs')
    await expect(window.page.getByText('Connection lost')).toBeHidden()
  })

  await test.step('a file on which it keeps dying is skipped and named', async () => {
    const poison = await workOn('garden', 'Pull the hemlock')

    await expect(warnings).toContainText('died three times')
    await expect(warnings).toContainText(poison.sessionId)
    await workOn('taxes', 'Sum up last year')
    await app.tray.row('taxes: Sum up last year')
    await expect(window.sidebar).toContainText('taxes')
  })
})
