import { expect, test } from 'vitest'
import { fitPlacement } from './fit-placement'

const LAPTOP = { x: 0, y: 25, width: 1200, height: 700 }
const MONITOR = { x: -2560, y: 0, width: 2560, height: 1440 }
const ON_MONITOR = { x: -2000, y: 100, width: 1600, height: 600 }

test('a window returns to its screen, and to the main one once that is gone', () => {
  const kept = { bounds: ON_MONITOR, isMaximized: true }

  expect(fitPlacement(kept, LAPTOP, [LAPTOP, MONITOR])).toEqual(kept)
  expect(fitPlacement(kept, LAPTOP, [LAPTOP]).bounds).toEqual({ width: 1200, height: 600 })
})

test('a window that hung over an edge comes back whole', () => {
  const bounds = { x: 700, y: -50, width: 800, height: 600 }

  expect(fitPlacement({ bounds }, LAPTOP, [LAPTOP]).bounds).toEqual({ ...bounds, x: 400, y: 25 })
})

test.each([null, 7, { bounds: 'wide' }, { bounds: { ...ON_MONITOR, width: -1 } }])(
  'after %j, the window has its first size, as far as the screen allows',
  (kept) => {
    expect(fitPlacement(kept, LAPTOP, [LAPTOP])).toEqual({
      bounds: { width: 1200, height: 700 },
      isMaximized: false,
    })
  },
)
