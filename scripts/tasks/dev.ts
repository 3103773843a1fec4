/** `npm start`, kept current: a change to the page reloads it, and any other restarts Baton. */
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { exitLike } from '../launcher/foreground.mjs'
import { findElectron, parseWishes, runFrontEnd } from '../tools/front-end.ts'
import { say } from '../tools/programs.ts'
import { watchBuild } from '../tools/watch-build.ts'

const PORT = '5183'

export async function run(args: string[]): Promise<void> {
  // With a fixed port and token, a browser tab outlives the restarts.
  const wishes = { port: PORT, ...parseWishes(args) }
  const env = { ...process.env, BATON_SERVE_TOKEN: randomBytes(24).toString('hex') }
  let restart = new AbortController()
  const [electron] = await Promise.all([findElectron(wishes), watchBuild(() => restart.abort())])

  for (;;) {
    restart = new AbortController()
    const { signal } = restart
    const exit = await runFrontEnd(electron, wishes, { env, signal })
    if (exit.wasStopped || (exit.code === 0 && !signal.aborted)) exitLike(exit)
    if (!signal.aborted) {
      say('Baton failed. It starts again after the next change.')
      await once(signal, 'abort')
    }
    say('restarting')
  }
}
