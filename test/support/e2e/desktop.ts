/** A private X11 desktop with a window manager and a tray, for one test worker. */
import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { expect } from '@playwright/test'
import { environmentFor } from '../environment'
import { type Started, startProcess } from '../processes'
import { findOnPath } from '../../../scripts/tools/programs'

export const SCREEN = { width: 1440, height: 960 }
const TRAY = '--edge top --align left --widthtype percent --width 100 --height 26'.split(' ')

export type Rectangle = Record<'x' | 'y' | 'width' | 'height', number>
export type Desktop = Awaited<ReturnType<typeof startDesktop>>

export async function startDesktop(home: string) {
  const own = environmentFor(home)
  const started: Started[] = []
  const located = (program: string) => findOnPath(program) ?? program

  function start(program: string, ...args: string[]) {
    started.unshift(startProcess(located(program), args, { env: own }))
    return started[0]
  }

  async function run(program: string, ...args: string[]) {
    return (await promisify(execFile)(located(program), args, { env: own })).stdout
  }

  const xdotool = (...args: (string | number)[]) => run('xdotool', ...args.map(String))

  const size = `${SCREEN.width}x${SCREEN.height}x24`
  const server = start(
    'Xvfb',
    '-displayfd',
    '1',
    '-screen',
    '0',
    size,
    '-nolisten',
    'tcp',
    '-noreset',
  )
  const bus = start('dbus-daemon', '--session', '--nofork', '--print-address')
  const busAddress = await bus.firstLine()
  const env = {
    DISPLAY: `:${await server.firstLine()}`,
    DBUS_SESSION_BUS_ADDRESS: busAddress,
    DBUS_SYSTEM_BUS_ADDRESS: busAddress,
    NO_AT_BRIDGE: '1',
  }
  Object.assign(own, env)

  start('openbox', '--sm-disable')
  await expect(() => xdotool('get_num_desktops')).toPass()
  start('trayer', ...TRAY)
  await expect(() => xdotool('search', '--onlyvisible', '--class', 'trayer')).toPass()

  return {
    /** What a program needs in order to appear here. */
    env,
    xdotool,
    /** Where a process has visible windows. Menus count as windows. */
    async windowsOf(pid: number): Promise<Rectangle[]> {
      const search = ['search', '--all', '--onlyvisible', '--pid', pid, '--name', '']
      // It fails when there are none.
      const listing = await xdotool(...search, 'getwindowgeometry', '--shell', '%@').catch(() => '')
      return [...listing.matchAll(/X=(-?\d+)\nY=(-?\d+)\nWIDTH=(\d+)\nHEIGHT=(\d+)/g)].map(
        ([, x, y, width, height]) => ({ x: +x, y: +y, width: +width, height: +height }),
      )
    },
    clipboard: () => run('xclip', '-out', '-selection', 'clipboard').catch(() => ''),
    async stop() {
      for (const program of started) await program.stop()
    },
  }
}
