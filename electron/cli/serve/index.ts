import { BatonError } from '../../../shared/errors'
import type { CoreOptions } from '../../core'
import { bundlePath, VERSION } from '../../host/bundle'
import { answerCall, type HostHandlers } from '../../host/host-calls'
import { type LiveCore, startLiveCore } from '../../service/live-core'
import { print, tell } from '../output/streams'
import { tokenFrom } from './access'
import { type Server, startServer } from './server'

export interface ServeOptions {
  /** Zero picks a free one. */
  port: number
  isDemo: boolean
  isJson: boolean
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

/** Serves the interface to a browser. Resolves once a signal has shut it down. */
export async function serve(
  options: CoreOptions,
  { port, isDemo, isJson }: ServeOptions,
): Promise<void> {
  const token = tokenFrom(process.env)
  let server: Server | undefined
  const stopped = new Promise((resolve) => {
    // Not `once`: under a launcher, Ctrl+C arrives twice.
    for (const signal of STOP_SIGNALS) process.on(signal, resolve)
  })
  const core = await startLiveCore(options, isDemo, (event) => server?.broadcast(event))
  try {
    const answerers = { core: core.call, host: browserHost(core) }
    server = await startServer({
      port,
      token,
      pageDir: bundlePath('dist/renderer'),
      log: options.log,
      answer: (name, input) => answerCall(answerers, name, input),
    })
    tell('Open this address in a browser. Ctrl+C stops Baton.')
    await print(`${isJson ? JSON.stringify({ url: server.url }) : server.url}\n`)
    await stopped
    await server.close()
  } finally {
    await core.close()
  }
}

function browserHost(core: LiveCore): HostHandlers {
  const desktopOnly = (act: string) => (): never => {
    throw new BatonError('unavailable', `Only the desktop app can ${act}; this is \`baton serve\`.`)
  }
  return {
    'host.info': () => ({
      kind: 'browser',
      platform: process.platform,
      isDemo: core.isDemo(),
      version: VERSION,
    }),
    'host.setDemo': ({ isDemo }) => core.setDemo(isDemo).then(() => null),
    'host.desktop': desktopOnly('start at login or take a shortcut'),
    'host.installCommand': desktopOnly('install the command'),
    'host.copy': desktopOnly('write to the system clipboard'),
    'host.pickFolder': desktopOnly('show a folder dialog'),
    'host.openLink': desktopOnly('open a link'),
  }
}
