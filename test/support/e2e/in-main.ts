import type { ElectronApplication } from '@playwright/test'

export type InMain = ElectronApplication['evaluate']

/**
 * Runs a function in the app's main process. The inspector loses an answer to a garbage collection
 * now and then, as when a window closes. It is then asked again, so the function may run twice.
 */
export function inMainOf(electron: ElectronApplication): InMain {
  return async function inMain(...args: Parameters<InMain>) {
    try {
      return await electron.evaluate(...args)
    } catch (error) {
      if (!String(error).includes('promise was garbage collected')) throw error
      return inMain(...args)
    }
  } as InMain
}
