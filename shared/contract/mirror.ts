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

const Refresh = z.object({
  scope: Scope.default('all'),
  /** A core that watches may rely on that where it can, instead of looking at every file. */
  isWatched: z.boolean().default(false),
})

const SettingsState = z.object({
  settings: Settings,
  path: z.string(),
  /** Why the file could not be used. It is left as it is, and changes are refused until mended. */
  problem: z.string().nullable(),
})

/** The counts are of what was new to the other side. */
const Transferred = z.object({
  folder: z.string(),
  sessions: z.number(),
  handoffs: z.number(),
  bytes: z.number(),
  warnings: z.array(Warning),
})

export const mirrorCalls = {
  'mirror.status': { input: Nothing, output: Status },
  'mirror.warnings': { input: Nothing, output: z.array(Warning) },
  /** Brings the mirror up to date, unless another process is indexing and the scope is `all`. */
  'mirror.refresh': {
    input: Refresh,
    output: z.object({ isComplete: z.boolean() }),
  },
  /** Returns only when mirror and archive are complete. */
  'mirror.scan': {
    input: z.object({ rebuild: z.boolean().default(false) }),
    output: Status.extend({ warnings: z.array(Warning) }),
  },
  /** Makes now the copies that follow `mirror.refresh` a moment later. Gives what the user must hear. */
  'archive.catchUp': {
    input: Refresh,
    output: z.array(Warning),
  },
  /** Adds the archive to a backup in this folder, and removes from that what was forgotten. */
  'archive.backUp': { input: z.object({ folder: Path }), output: Transferred },
  /** Adds a backup to the archive, and obeys the forget marks of both. */
  'archive.import': { input: z.object({ folder: Path }), output: Transferred },
  /** Deletes every kept transcript and handoff version. Settings, marks and dropped handoffs stay. */
  'archive.deleteCopies': { input: Nothing, output: Done },
  'settings.get': { input: Nothing, output: SettingsState },
  'settings.update': { input: Settings.partial(), output: SettingsState },
} as const satisfies Calls
