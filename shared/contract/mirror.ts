import { z } from 'zod'
import { Path, SessionId, Warning } from '../models/basics'
import { Settings } from '../models/settings'
import { Status } from '../models/status'
import { type Calls, Done, Nothing } from './call'

export const Scope = z.union([
  z.literal('all'),
  z.object({ project: Path }),
  z.object({ session: SessionId }),
])
export type Scope = z.infer<typeof Scope>

const SettingsState = z.object({
  settings: Settings,
  path: z.string(),
  /** Why the file could not be used. It is left as it is, and changes are refused until mended. */
  problem: z.string().nullable(),
})

export const mirrorCalls = {
  'mirror.status': { input: Nothing, output: Status },
  'mirror.warnings': { input: Nothing, output: z.array(Warning) },
  /** Brings the mirror up to date, unless another process is indexing and the scope is `all`. */
  'mirror.refresh': {
    input: z.object({ scope: Scope.default('all') }),
    output: z.object({ isComplete: z.boolean() }),
  },
  /** Returns only when mirror and archive are complete. */
  'mirror.scan': {
    input: z.object({ rebuild: z.boolean().default(false) }),
    output: Status.extend({ warnings: z.array(Warning) }),
  },
  /** Copies what is new in the scope. `mirror.refresh` leaves this out, to answer sooner. */
  'archive.catchUp': {
    input: z.object({ scope: Scope.default('all') }),
    output: Done,
  },
  /** Deletes every kept transcript and handoff version. Settings and marks stay. */
  'archive.deleteCopies': { input: Nothing, output: Done },
  'settings.get': { input: Nothing, output: SettingsState },
  'settings.update': { input: Settings.partial(), output: SettingsState },
} as const satisfies Calls
