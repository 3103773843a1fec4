interface AgentProfile {
  product: string
  /** Its name in a conversation. */
  speaker: string
  /** Its usual config folder, from the home folder. */
  folder: string
  /** The environment variable that moves that folder. */
  variable?: string
}

const PROFILES = {
  claude: {
    product: 'Claude Code',
    speaker: 'Claude',
    folder: '.claude',
    variable: 'CLAUDE_CONFIG_DIR',
  },
  codex: { product: 'Codex', speaker: 'Codex', folder: '.codex', variable: 'CODEX_HOME' },
}

export type AgentName = keyof typeof PROFILES

/** Every agent that Baton reads. Its reader is the folder of that name in `core/transcripts/`. */
export const AGENTS: Record<AgentName, AgentProfile> = PROFILES

export const AGENT_NAMES = Object.keys(AGENTS) as AgentName[]
