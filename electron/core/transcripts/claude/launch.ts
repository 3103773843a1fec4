import path from 'node:path'
import type { Launcher } from '../format'

/** `--` keeps a prompt that starts with a dash from being read as a flag. */
const asPrompt = (text: string | null): string[] => (text === null ? [] : ['--', text])

export const launcher: Launcher = {
  resume: (sessionId, note) => ['claude', '--resume', sessionId, ...asPrompt(note)],
  start: (prompt) => ['claude', ...asPrompt(prompt)],
  // Naming the usual folder is not the same as naming none: it would move `.claude.json` too.
  variablesFor: (root, userHome) => ({
    CLAUDE_CONFIG_DIR: root === path.join(userHome, '.claude') ? null : root,
  }),
}
