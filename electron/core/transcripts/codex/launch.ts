import { homedir } from 'node:os'
import path from 'node:path'
import type { Launcher } from '../format'
import { asPrompt } from '../prompt-argument'
import { ARCHIVE_FOLDER } from './layout'

export const launcher: Launcher = {
  resume: (sessionId, note) => ['codex', 'resume', sessionId, ...asPrompt(note)],
  start: (prompt) => ['codex', ...asPrompt(prompt)],
  obstacleAt: (relativePath) =>
    relativePath.startsWith(`${ARCHIVE_FOLDER}/`) ? 'It is archived in Codex.' : null,
  variablesFor: (root) => ({ CODEX_HOME: root === path.join(homedir(), '.codex') ? null : root }),
}
