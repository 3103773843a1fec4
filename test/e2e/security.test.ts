import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { Bridge } from '../../shared/contract'
import { expect, test } from '../support/e2e'

declare const baton: Bridge

test('the page has two functions, and no other way to the machine', async ({ launch }) => {
  const app = await launch()
  const page = await app.window()
  await expect(page).toHaveTitle(/Baton/)

  await test.step('no Node', async () => {
    expect(await page.evaluate('[typeof require, typeof process, Object.keys(baton)]')).toEqual([
      'undefined',
      'undefined',
      ['call', 'subscribe'],
    ])
  })

  await test.step('no file outside the bundle', async () => {
    const status = (address: string) =>
      page.evaluate(async (at) => (await fetch(at)).status, address)
    expect(await status('/')).toBe(200)
    expect(await status('/assets/..%2f..%2fmain%2findex.mjs')).toBe(404)
  })

  await test.step('no permission', async () => {
    expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied')
  })

  await test.step('no call that the contract does not allow', async () => {
    const outcomes = await page.evaluate(() =>
      Promise.all([
        baton.call('constructor' as never, {} as never),
        baton.call('host.openLink', { url: 'file:///nowhere' }),
        baton.call('host.copy', { text: 1 } as never),
      ]),
    )
    expect(outcomes).toMatchObject(Array(3).fill({ ok: false, error: { code: 'bad-input' } }))
  })
})

test('the page runs no inline script and reaches no server', async ({ launch }) => {
  const requests: string[] = []
  const server = createServer((request, response) => {
    requests.push(request.url!)
    response.end()
  }).unref()
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const outside = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`
  const app = await launch()
  const page = await app.window()
  await expect(page).toHaveTitle(/Baton/)

  const results = await page.evaluate(async (address) => {
    const script = document.createElement('script')
    script.textContent = 'window.hasRun = true'
    document.head.append(script)
    const refused = () => 'refused'
    return {
      hasRun: 'hasRun' in window,
      fetch: await fetch(address, { mode: 'no-cors' }).catch(refused),
      image: await Object.assign(new Image(), { src: address }).decode().catch(refused),
      window: window.open(address),
    }
  }, outside)
  const wasNavigationStopped = await app.inMain(({ BrowserWindow }, address) => {
    const { webContents } = BrowserWindow.getAllWindows()[0]
    return new Promise((resolve) => {
      webContents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented))
      void webContents.executeJavaScript(`location.href = '${address}'`)
    })
  }, outside)

  expect(results).toEqual({ hasRun: false, fetch: 'refused', image: 'refused', window: null })
  expect(wasNavigationStopped).toBe(true)
  expect(await app.windowCount()).toBe(1)
  expect(requests).toEqual([])
  server.close()
})
