import type { Settings } from '../../shared/models/settings'
import { call } from '../api/bridge'

export async function changeSettings(change: Partial<Settings>): Promise<void> {
  await call('settings.update', change)
}
