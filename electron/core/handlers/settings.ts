import { updateSettings } from '../preferences/settings'
import type { SomeHandlers } from './handler'

export const handlers = {
  'settings.get': ({ settingsFile }) => settingsFile.read(),
  'settings.update': updateSettings,
} satisfies SomeHandlers
