import type { Output } from '../../shared/contract'
import { valueOf } from '../../shared/errors'
import type { Core, CoreOptions } from '../core'
import type { Asking, ServiceConnection } from '../service/command-socket/client'
import { listServices } from '../service/command-socket/listing'
import { isServed } from '../service/command-socket/protocol'

/**
 * A call goes to a running app or `baton serve` where it can, which spares loading the core and
 * looking at every file. Any other goes to a core in this process.
 */
export function reachCore(options: CoreOptions, asking: Asking): Pick<Core, 'call' | 'close'> {
  let service: Promise<ServiceConnection | null> | undefined
  let own: Promise<Core> | undefined

  async function findService(): Promise<ServiceConnection | null> {
    const services = listServices(options.places)
    if (services.length === 0) return null
    const { connectToService } = await import('../service/command-socket/client')
    return connectToService(services, options.places, asking)
  }

  async function startOwn(): Promise<Core> {
    const core = (await import('../core')).createCore(options)
    core.subscribe((event) => {
      if (event.type === 'progress') asking.onProgress?.(event.progress)
    })
    return core
  }

  return {
    async call(name, input) {
      const outcome =
        isServed(name) && (await (await (service ??= findService()))?.ask(name, input))
      if (outcome) return valueOf(outcome) as Output<typeof name>
      return (await (own ??= startOwn())).call(name, input)
    },
    async close() {
      const connection = await service
      connection?.close()
      await (await own)?.close()
    },
  }
}
