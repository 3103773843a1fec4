import { homedir } from 'node:os'
import path from 'node:path'
import type { Launcher } from '../format'
import { asPrompt } from '../prompt-argument'

export const launcher: Launcher = {
  resume: (sessionId, note) => ['claude', '--resume', sessionId, ...asPrompt(note)],
  start: (prompt) => ['claude', ...asPrompt(prompt)],
  variablesFor(root, inherited) {
    // Naming the usual folder is not the same as naming none: it would move `.claude.json` too.
    const isUsual =
      root === path.join(homedir(), '.claude') && inherited['CLAUDE_CONFIG_DIR'] !== root
    // Set inside a session, where it keeps another from starting.
    return { CLAUDE_CONFIG_DIR: isUsual ? null : root, CLAUDECODE: null }
  },
}
