import { expect, test, vi } from 'vitest'
import type { ErrorCode, Outcome } from '../../shared/errors'

/** The cache, keeping `settings.get` loaded from a service that answers when the test says so. */
async function openPage() {
  const calls: ((outcome: Outcome<unknown>) => void)[] = []
  vi.resetModules()
  vi.stubGlobal('window', { baton: { call: () => new Promise((resolve) => calls.push(resolve)) } })
  const cache = { ...(await import('./use-query')), ...(await import('./cache')) }
  cache.keepLoaded('settings.get', {})

  function shown() {
    const { data, error } = cache.snapshotOf('settings.get {}')
    return data ?? error?.code
  }
  async function reply(outcome: Outcome<unknown>) {
    await expect.poll(() => calls).toHaveLength(1)
    calls.pop()?.(outcome)
  }
  return {
    ...cache,
    calls,
    shown,
    answer: (value: string) => reply({ ok: true, value }),
    fail: (code: ErrorCode) => reply({ ok: false, error: { code, message: code, path: null } }),
  }
}

test('changes during a load let it finish, and bring another', async () => {
  const page = await openPage()
  for (const value of ['first', 'second', 'third']) {
    await expect.poll(() => page.calls).toHaveLength(1)
    page.refresh(['settings'])
    page.refresh(['settings'])
    await page.answer(value)
    await expect.poll(page.shown).toBe(value)
  }
})

test('a lost service keeps the answer, and a failure stays while it is tried again', async () => {
  const page = await openPage()
  await page.answer('read')
  page.refresh()
  await page.fail('unavailable')
  page.refresh()
  await expect.poll(() => page.calls).toHaveLength(1)
  expect(page.shown()).toBe('read')

  await page.fail('unreadable')
  page.refresh()
  await expect.poll(() => page.calls).toHaveLength(1)
  expect(page.shown()).toBe('unreadable')
})

test("a load that began before a write does not replace the write's answer", async () => {
  const page = await openPage()
  const [beforeWrite] = page.calls.splice(0)
  page.setAnswer('settings.get', {}, 'written' as never)
  beforeWrite?.({ ok: true, value: 'old' })

  await expect.poll(() => page.calls).toHaveLength(1)
  expect(page.shown()).toBe('written')
})
