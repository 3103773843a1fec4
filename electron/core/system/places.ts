import { homedir } from 'node:os'
import path from 'node:path'
import { AGENT_NAMES, type AgentName, AGENTS } from '../../../shared/agents'

/** Every folder that Baton reads or writes outside projects. */
export interface Places {
  home: string
  /** Each agent's usual config folder. */
  agentDirs: Record<AgentName, string>
  /** Claude Code's, which also holds its hooks and plugins. */
  claudeDir: string
  /** Claude Code's `.claude.json`, which lists its MCP servers. */
  claudeStatePath: string
  /** Where the digest dialect keeps its index. Its skill ignores `CLAUDE_CONFIG_DIR`. */
  handoffsDir: string
  /** Where desktop apps keep their data. */
  appDataDir: string
  /** Baton's own folder, which holds the rest. */
  dataDir: string
  mirrorPath: string
  /** What the tray showed last. It quotes the mirror, so it goes when that is scrubbed. */
  trayRowsPath: string
  archiveDir: string
  logDir: string
  /** Where a Linux desktop finds what to start at login. */
  autostartDir: string
  /** The user's own folder for commands. */
  commandDir: string
}

export type Environment = Readonly<Record<string, string | undefined>>

/** `BATON_HOME` replaces the home folder, and switches off every variable that points elsewhere. */
export function placesFrom(env: Environment): Places {
  if (env['BATON_HOME']) return placesUnder(path.resolve(env['BATON_HOME']))
  return placesUnder(homedir(), env)
}

export function placesUnder(
  home: string,
  env: Environment = {},
  platform: string = process.platform,
): Places {
  const dataDir = dataDirFor(home, env, platform)
  const agentDirs = agentDirsFor(home, env)
  return {
    home,
    agentDirs,
    claudeDir: agentDirs.claude,
    claudeStatePath: path.join(folderIn(env, 'CLAUDE_CONFIG_DIR') ?? home, '.claude.json'),
    handoffsDir: path.join(home, '.claude', 'handoffs'),
    appDataDir: appDataDirFor(home, env, platform),
    dataDir,
    mirrorPath: path.join(dataDir, 'mirror', 'mirror.db'),
    trayRowsPath: path.join(dataDir, 'mirror', 'tray-rows.json'),
    archiveDir: path.join(dataDir, 'archive'),
    logDir: path.join(dataDir, 'logs'),
    autostartDir: path.join(
      folderIn(env, 'XDG_CONFIG_HOME') ?? path.join(home, '.config'),
      'autostart',
    ),
    // Windows has this folder on every user's PATH.
    commandDir:
      platform === 'win32'
        ? path.join(dataDir, '..', 'Microsoft', 'WindowsApps')
        : path.join(home, '.local', 'bin'),
  }
}

function agentDirsFor(home: string, env: Environment): Places['agentDirs'] {
  const entries = AGENT_NAMES.map((agent) => {
    const { variable, folder } = AGENTS[agent]
    return [agent, (variable && folderIn(env, variable)) ?? path.join(home, folder)]
  })
  return Object.fromEntries(entries) as Places['agentDirs']
}

function appDataDirFor(home: string, env: Environment, platform: string): string {
  if (platform === 'darwin') return path.join(home, 'Library', 'Application Support')
  if (platform === 'win32') return folderIn(env, 'APPDATA') ?? path.join(home, 'AppData', 'Roaming')
  return folderIn(env, 'XDG_CONFIG_HOME') ?? path.join(home, '.config')
}

function dataDirFor(home: string, env: Environment, platform: string): string {
  if (platform === 'darwin') return path.join(home, 'Library', 'Application Support', 'Baton')
  if (platform === 'win32') {
    return path.join(folderIn(env, 'LOCALAPPDATA') ?? path.join(home, 'AppData', 'Local'), 'Baton')
  }
  return path.join(folderIn(env, 'XDG_DATA_HOME') ?? path.join(home, '.local', 'share'), 'baton')
}

function folderIn(env: Environment, variable: string): string | null {
  const value = env[variable]
  return value ? path.resolve(value) : null
}
