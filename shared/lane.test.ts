import { beforeEach, expect, test, vi } from 'vitest'
import { AT_ONCE, createLane } from './lane'

beforeEach(() => {
  vi.useFakeTimers()
  return () => vi.useRealTimers()
})

test('requests during a run lead to one more, after the gap, even if the run failed', async () => {
  const work = vi.fn(() => new Promise<void>((_, reject) => setTimeout(reject, 100, 'failed')))
  const onError = vi.fn()
  const lane = createLane(work, 0, onError, 500)
  lane.request()
  await vi.advanceTimersByTimeAsync(50)
  lane.request()
  lane.request()
  await vi.advanceTimersByTimeAsync(500)
  expect(work).toHaveBeenCalledTimes(1)
  await vi.runAllTimersAsync()
  expect(onError.mock.calls).toEqual([['failed'], ['failed']])
})

test('closing drops what waits', async () => {
  const work = vi.fn()
  const lane = createLane(work, 100, vi.fn())
  lane.request()
  await lane.close()
  lane.request()
  await vi.runAllTimersAsync()
  expect(work).not.toHaveBeenCalled()
})

test('a lane without delay starts before any timer, and still keeps its gap', async () => {
  const work = vi.fn()
  const lane = createLane(work, AT_ONCE, vi.fn(), 500)
  lane.request()
  await Promise.resolve()
  expect(work).toHaveBeenCalledTimes(1)
  lane.request()
  await vi.advanceTimersByTimeAsync(499)
  expect(work).toHaveBeenCalledTimes(1)
  await vi.advanceTimersByTimeAsync(1)
  expect(work).toHaveBeenCalledTimes(2)
})
