import { z } from 'zod'
import { AGENT_NAMES, type AgentName } from '../agents'

const Paths = z.array(z.string().min(1))

export const AGENT_FOLDERS = AGENT_NAMES.map((agent) => `${agent}Folders` as const)

const forEachAgent = <Value>(value: Value): Record<`${AgentName}Folders`, Value> =>
  Object.fromEntries(AGENT_FOLDERS.map((name) => [name, value])) as Record<
    `${AgentName}Folders`,
    Value
  >

const MODIFIER = '(CommandOrControl|CmdOrCtrl|Command|Cmd|Control|Ctrl|Alt|Option|Super|Meta)'
const KEY = '([a-z\\d,./;=`-]|F([1-9]|1\\d|2[0-4])|Space|Enter|Up|Down|Left|Right)'

/** Shift alone is no modifier here: the shortcut would take a key from typing in every program. */
const GlobalShortcut = z
  .string()
  .regex(
    new RegExp(`^(Shift\\+)?${MODIFIER}\\+((${MODIFIER}|Shift)\\+){0,3}${KEY}$`, 'i'),
    'Name the keys as in Ctrl+Alt+B, with at least one of Ctrl, Cmd, Alt and Super',
  )

const CAP_RULE = 'Enter a number of megabytes, such as 2000'

function tokens(least: number): z.ZodNumber {
  const rule = `Enter a whole number, ${least} or more`
  return z
    .number(rule)
    .int({ error: ({ code }) => (code === 'too_big' ? 'That number is too large' : rule) })
    .min(least, rule)
}

export const Settings = z.object({
  /** Projects that the user added. */
  folders: Paths,
  // `claudeFolders` and so on: more config folders, such as a second account's or one inside WSL.
  ...forEachAgent(Paths),
  /** Single handoff files that the user added. */
  handoffFiles: Paths,
  /** More places to look in each project, as globs: `notes/status-*.md`. */
  handoffPatterns: Paths,
  pinnedProjects: Paths,
  /** Projects that Baton neither reads nor copies. Add one through `projects.forget`. */
  excludedProjects: Paths,
  keepCopies: z.boolean(),
  archiveCapMb: z.number(CAP_RULE).positive(CAP_RULE).nullable(),
  /** The user has seen that Baton keeps copies, and where. */
  hasSeenArchiveNotice: z.boolean(),
  /** A program name or path. Null picks the first known editor that is installed. */
  editor: z.string().min(1).nullable(),
  /** The same for the terminal. */
  terminal: z.string().min(1).nullable(),
  resumeBudgetTokens: tokens(100),
  recoveryBudgetTokens: tokens(100),
  /** Null until the user has answered the offer. */
  startAtLogin: z.boolean().nullable(),
  /** Opens the search from any program. */
  globalShortcut: GlobalShortcut.nullable(),
  theme: z.enum(['system', 'light', 'dark']),
  notifications: z.boolean(),
  /** A running session gets a checkpoint when its context reaches this. */
  checkpointTokens: tokens(1),
  notifyAtCheckpoint: z.boolean(),
  /** What a context should stay under, and a bundle is trimmed to. */
  ceilingTokens: tokens(1000),
  /** The PreCompact hook stops a session's first `/compact`, to ask for a session map. */
  blockFirstCompaction: z.boolean(),
  /** Lets Baton ask `skillUpdateApi` whether the digest dialect's skill has a newer release. */
  checkSkillUpdates: z.boolean(),
  skillUpdateApi: z.url({ protocol: /^https?$/ }),
})
export type Settings = z.infer<typeof Settings>

export const DEFAULT_SETTINGS: Settings = {
  folders: [],
  ...forEachAgent([]),
  handoffFiles: [],
  handoffPatterns: [],
  pinnedProjects: [],
  excludedProjects: [],
  keepCopies: true,
  archiveCapMb: null,
  hasSeenArchiveNotice: false,
  editor: null,
  terminal: null,
  resumeBudgetTokens: 500,
  recoveryBudgetTokens: 1000,
  startAtLogin: null,
  globalShortcut: null,
  theme: 'system',
  notifications: true,
  checkpointTokens: 45_000,
  notifyAtCheckpoint: false,
  ceilingTokens: 64_000,
  blockFirstCompaction: false,
  checkSkillUpdates: false,
  skillUpdateApi: 'https://api.github.com',
}

/** The settings that list files or folders. */
export const PATH_LISTS = [
  'folders',
  ...AGENT_FOLDERS,
  'handoffFiles',
  'pinnedProjects',
  'excludedProjects',
] as const
