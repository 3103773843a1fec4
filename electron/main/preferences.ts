import { nativeTheme } from 'electron'
import { messageOf } from '../../shared/errors'
import type { DesktopState } from '../../shared/models/desktop'
import type { Settings } from '../../shared/models/settings'
import type { Log } from '../core/system/log'
import type { Places } from '../core/system/places'
import { setGlobalShortcut } from './platform/desktop'
import { setStartAtLogin } from './platform/login-item'
import type { Service } from './supervisor'

type Problems = Pick<DesktopState, 'loginProblem' | 'shortcutProblem'>

export interface Preferences {
  /** Empty until the service has answered. */
  current: () => Partial<Settings>
  /** Applies the latest settings first. */
  problems: () => Promise<Problems>
}

/** Applies the settings that belong to the desktop, whoever changes them. */
export function followPreferences(
  service: Service,
  places: Places,
  log: Log,
  onShortcut: () => void,
): Preferences {
  let current: Partial<Settings> = {}

  async function apply(): Promise<Problems> {
    const { settings } = await service.call('settings.get', {})
    // The sample home's settings are not the user's.
    if (service.isDemo()) return { loginProblem: null, shortcutProblem: null }
    current = settings
    nativeTheme.themeSource = settings.theme
    return {
      loginProblem: problemOf(() => setStartAtLogin(settings.startAtLogin ?? false, places)),
      shortcutProblem: problemOf(() => setGlobalShortcut(settings.globalShortcut, onShortcut)),
    }
  }

  function applySoon(): void {
    apply().catch((error: unknown) => log.error('Could not apply the settings', error))
  }

  service.subscribe((event) => {
    const isOutdated =
      event.type === 'reset' ||
      (event.type === 'connection' && event.isConnected) ||
      (event.type === 'changed' && event.subjects.includes('settings'))
    if (isOutdated) applySoon()
  })
  applySoon()
  return { current: () => current, problems: apply }
}

function problemOf(change: () => void): string | null {
  try {
    change()
    return null
  } catch (error) {
    return messageOf(error)
  }
}
