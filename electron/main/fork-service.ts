import { utilityProcess } from 'electron'
import { thisMachine } from '../core/system/programs'
import { bundlePath } from '../host/bundle'
import type { ServiceProcess } from './supervisor'

/** Left alone, V8 grows with the machine's memory. The old space has room for a 64 MB line. */
const HEAP_FLAGS = '--js-flags=--max-old-space-size=512 --max-semi-space-size=8'

export async function forkService(isDemo: boolean): Promise<ServiceProcess> {
  return utilityProcess.fork(bundlePath('dist/service/index.mjs'), isDemo ? ['--demo'] : [], {
    serviceName: 'Baton service',
    execArgv: [HEAP_FLAGS],
    env: { ...(await thisMachine()).env },
  })
}
