import { existsSync } from 'node:fs'
import path from 'node:path'
import { tryOrNull } from '../../../../shared/errors'
import { namesIn } from '../../system/files'

// <application data>/Claude/local-agent-mode-sessions/<account>/<organisation>/<session>/.claude

const inside = (folder: string): string[] =>
  (tryOrNull(() => namesIn(folder)) ?? [])
    .filter((name) => path.extname(name) === '')
    .map((name) => path.join(folder, name))

/** Claude Desktop gives each local Cowork session a config folder of its own. */
export function coworkRoots(appDataDir: string): string[] {
  return inside(path.join(appDataDir, 'Claude', 'local-agent-mode-sessions'))
    .flatMap(inside)
    .flatMap(inside)
    .map((session) => path.join(session, '.claude'))
    .filter((root) => existsSync(root))
}
