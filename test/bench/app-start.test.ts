import { setTimeout } from 'node:timers/promises'
import { test } from 'vitest'
import { prepareLaunches } from './support/app'
import { median, report, timeMs } from './support/measure'
import { untilQuiet } from './support/processes'

/**
 * From the menu's opening to a click on one of its rows. The probe reports the opening, since the
 * old kind of tray that tests have on Linux does not.
 */
const POINTING_MS = 500

test('starting the tray app and opening its window, beside an empty app', async () => {
  const launch = await prepareLaunches()

  async function start(flag: '--empty' | '--hidden', isFromMenu: boolean) {
    const { pid, act, stop, menuMs, currentMs } = await launch(flag)
    await (flag === '--empty' ? setTimeout(1500) : untilQuiet(pid, 1500))
    if (isFromMenu) await act('menu').then(() => setTimeout(POINTING_MS))
    const firstMs = await timeMs(() => act('click'))
    await act('close').then(() => setTimeout(2000))
    const againMs = await timeMs(() => act('click'))
    await stop()
    return { menuMs, currentMs, firstMs, againMs }
  }

  const runs = []
  for (let round = 0; round < 3; round++) {
    runs.push({
      empty: await start('--empty', true),
      fromMenu: await start('--hidden', true),
      direct: await start('--hidden', false),
    })
  }
  type Run = (typeof runs)[number]
  const ms = (app: keyof Run, measure: keyof Run['empty']) =>
    median(runs.map((run) => run[app][measure]))
  const compare = (name: string, app: keyof Run, measure: keyof Run['empty']) =>
    report(`${name} ÷ empty app`, ms(app, measure), ms('empty', measure), 'ms', 1.5)
  compare('Launch to a filled tray menu', 'fromMenu', 'menuMs')
  console.log(
    `The service has confirmed those rows after ${Math.round(ms('fromMenu', 'currentMs'))} ms`,
  )
  compare('Tray click to a filled window, menu reported', 'fromMenu', 'firstMs')
  compare('The same, two seconds after closing it', 'fromMenu', 'againMs')
  compare('The same, with nothing made ready', 'direct', 'firstMs')
})
