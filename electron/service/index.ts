/** The utility process: the core behind a message port, away from the thread that draws the tray. */
import type {} from 'electron'
import { pathToFileURL } from 'node:url'
import { toFailure, toOutcome } from '../../shared/errors'
import { clockFrom } from '../core/system/clock'
import { createLog } from '../core/system/log'
import { placesFrom } from '../core/system/places'
import { bundlePath } from '../host/bundle'
import type { FromService, ServiceRequest, ToService } from '../host/service-messages'
import { type LiveCore, startLiveCore } from './live-core'

/** Time for the last message and log line to leave. */
const FLUSH_MS = 200

const places = placesFrom(process.env)
const log = createLog(places, 'service')

function send(message: FromService): void {
  process.parentPort.postMessage(message)
}

// Newer Electrons only warn about these, and would run on in an unknown state.
function die(error: unknown): void {
  log.error('The service failed', error)
  send({ type: 'failed', failure: toFailure(error) })
  setTimeout(() => process.exit(1), FLUSH_MS)
}

function perform(core: LiveCore, request: ServiceRequest): Promise<unknown> {
  return request.type === 'call'
    ? core.call(request.name, request.input as never)
    : core.setDemo(request.isDemo)
}

async function receive(core: LiveCore, message: ToService): Promise<void> {
  if (message.type === 'stop') {
    await core.close()
    process.exit(0)
  } else {
    const outcome = await toOutcome(() => perform(core, message.request))
    send({ type: 'answer', id: message.id, outcome })
  }
}

async function start(): Promise<void> {
  const indexerEntry = pathToFileURL(bundlePath('dist/indexer/index.mjs'))
  const options = { places, clock: clockFrom(process.env), log, indexerEntry }
  const core = await startLiveCore(options, process.argv.includes('--demo'), (event, isDemo) =>
    send({ type: 'event', event, isDemo }),
  )
  process.parentPort.on('message', ({ data }) => void receive(core, data as ToService))
  send({ type: 'ready' })
}

process.on('uncaughtException', die).on('unhandledRejection', die)
void start()
