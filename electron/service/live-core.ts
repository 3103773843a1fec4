import type { BatonEvent } from '../../shared/events'
import { type Core, type CoreOptions, createCore } from '../core'
import { placesUnder } from '../core/system/places'
import { answerCommands } from './command-socket/server'
import { makeSampleHome, removeSampleHome } from './sample-home'

/** A core that keeps watching, on the user's home or on a sample one. */
export interface LiveCore {
  call: Core['call']
  isDemo: () => boolean
  /** If the other home cannot be opened, this rejects and the present one stays. */
  setDemo: (isDemo: boolean) => Promise<void>
  close: () => Promise<void>
}

interface OpenHome {
  call: Core['call']
  isDemo: boolean
  close: () => Promise<void>
}

export async function startLiveCore(
  options: CoreOptions,
  startAsDemo: boolean,
  emit: (event: BatonEvent, isDemo: boolean) => void,
): Promise<LiveCore> {
  async function open(isDemo: boolean): Promise<OpenHome> {
    const sample = isDemo ? await makeSampleHome(options.places, options.clock()) : null
    const core = createCore(sample ? { ...options, places: placesUnder(sample) } : options)
    const unsubscribe = core.subscribe((event) => emit(event, isDemo))
    core.watch()
    const stopAnswering = sample
      ? null
      : await answerCommands(core, options).catch((error: unknown) => {
          options.log.error('Commands cannot ask this process, and will do their own work', error)
        })
    return {
      call: core.call,
      isDemo,
      async close() {
        stopAnswering?.()
        unsubscribe()
        await core.close()
        if (sample) await removeSampleHome(sample)
      },
    }
  }

  let home = await open(startAsDemo)
  let switching: Promise<unknown> = Promise.resolve()

  async function switchHome(isDemo: boolean): Promise<void> {
    if (!isDemo && !home.isDemo) return
    const previous = home
    home = await open(isDemo)
    emit({ type: 'reset' }, isDemo)
    await previous.close().catch((error: unknown) => {
      options.log.error('Could not close the previous home', error)
    })
  }

  return {
    call: (name, input) => home.call(name, input),
    isDemo: () => home.isDemo,
    setDemo(isDemo) {
      const switched = switching.then(() => switchHome(isDemo))
      switching = Promise.allSettled([switched])
      return switched
    },
    async close() {
      await switching
      await home.close()
    },
  }
}
