import { z } from 'zod'
import { DesktopState } from '../models/desktop'
import { type Calls, Done, Nothing } from './call'

/** Calls that the shell around the window answers itself: the main process, or `baton serve`. */
export const hostCalls = {
  'host.info': {
    input: Nothing,
    output: z.object({
      kind: z.enum(['desktop', 'browser']),
      platform: z.string(),
      isDemo: z.boolean(),
      version: z.string(),
    }),
  },
  /** Desktop only. How the settings that depend on the system have fared. */
  'host.desktop': { input: Nothing, output: DesktopState },
  /** Desktop only. Puts `baton` in the user's folder for programs. */
  'host.installCommand': { input: Nothing, output: Done },
  /** Switches between the user's data and a fresh sample home. A `reset` event follows. */
  'host.setDemo': { input: z.object({ isDemo: z.boolean() }), output: Done },
  /** Desktop only. A browser page uses its own clipboard. */
  'host.copy': { input: z.object({ text: z.string() }), output: Done },
  /** Desktop only. Null when the user cancels. */
  'host.pickFolder': {
    input: z.object({ title: z.string() }),
    output: z.string().nullable(),
  },
  /** Desktop only. */
  'host.openLink': {
    input: z.object({ url: z.url({ protocol: /^https$/ }) }),
    output: Done,
  },
} as const satisfies Calls
