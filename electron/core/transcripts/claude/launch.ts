import { homedir } from 'node:os'
import path from 'node:path'
import type { Launcher } from '../format'
import { asPrompt } from '../prompt-argument'
import { identify } from './layout'

export const launcher: Launcher = {
  resume: (sessionId, note) => ['claude', '--resume', sessionId, ...asPrompt(note)],
  start: (prompt) => ['claude', ...asPrompt(prompt)],
  obstacleAt(relativePath) {
    const identity = identify(relativePath)
    const isSetAside = identity?.role === 'session' && identity.isSetAside
    return isSetAside ? 'Claude Code has set its transcript aside.' : null
  },
  variablesFor(root, inherited) {
    // Naming the usual folder is not the same as naming none: it would move `.claude.json` too.
    const isUsual =
      root === path.join(homedir(), '.claude') && inherited['CLAUDE_CONFIG_DIR'] !== root
    return { CLAUDE_CONFIG_DIR: isUsual ? null : root }
  },
}
