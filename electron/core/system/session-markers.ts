import type { Environment } from './places'

/** What agents set for the commands that they run. Another agent that finds one acts as a child. */
const KNOWN_MARKERS = [
  ...['AI_AGENT', 'CLAUDECODE', 'CLAUDE_PID', 'CLAUDE_PROJECT_DIR', 'CLAUDE_ENV_FILE'],
  ...['CLAUDE_AGENT_SDK_VERSION', 'CLAUDE_CODE_ENTRYPOINT', 'CLAUDE_CODE_EXECPATH'],
  ...['CLAUDE_CODE_CHILD_SESSION', 'CLAUDE_CODE_SESSION_ID', 'CLAUDE_CODE_SSE_PORT'],
  ...['CLAUDE_CODE_STARTER_READS_FOLDER_SETTINGS', 'CLAUDE_CODE_PERSONS_COREDUMP_FILTER'],
  ...['CLAUDE_EFFORT', 'CODEX_APPLY_PATCH_PRESERVE_LINE_ENDINGS'],
  ...['CODEX_CI', 'CODEX_THREAD_ID', 'CODEX_SESSION_ID', 'CODEX_TOOL_CALL_ID'],
  ...['CODEX_VERSION', 'CODEX_INTERNAL_ORIGINATOR_OVERRIDE'],
]

/** Names that say where a process stands. The user's settings, such as a provider's, do not fit. */
const MARKER_SHAPE =
  /^(CLAUDE|CODEX)_(\w+_)?(SESSION|THREAD|TURN|PARENT|CHILD|JOB|BG|MESSAGING|SANDBOX|AGENT_(ID|NAME)|TEAM_NAME)(_|$)/
const SETTING_SHAPE = /_(FORCE|DISABLE|ENABLE|MAX)_|_MS$/

/** The variables to remove. The known ones are always named: a terminal's server may hold them. */
export function withoutSessionMarkers(inherited: Environment): Record<string, null> {
  const found = Object.keys(inherited).filter(
    (name) => MARKER_SHAPE.test(name) && !SETTING_SHAPE.test(name),
  )
  return Object.fromEntries([...KNOWN_MARKERS, ...found].map((name) => [name, null]))
}
