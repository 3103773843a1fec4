// Baton never reads the dialect's key. The user's installed script signs for it.
import path from 'node:path'
import type { Context } from '../../context'
import { type Location } from '../../projects/locate'
import { oneLine } from '../../prompt/quote'
import { realPathOrNull } from '../../system/canonical-path'
import { namesIn, relativeInside, statOrNull } from '../../system/files'
import { findProgram, type Machine, runToEnd, thisMachine } from '../../system/programs'
import { CURRENT, see } from './folder'

const SCRIPT = 'write_handoff.sh'
const TIME_LIMIT_MS = 30_000
const UNSIGNED = 'so its Rules load as plain data'

/** One inside the project came with the repository, and is never run. */
function findScript(
  { places }: Context,
  { env }: Machine,
  { project, worktree }: Location,
): string | null {
  const subfolders = (folder: string): string[] =>
    namesIn(folder).map((name) => path.join(folder, name))
  const modifiedMs = (file: string): number => statOrNull(file)?.mtimeMs ?? 0
  const cached = subfolders(path.join(places.claudeDir, 'plugins', 'cache'))
    .flatMap((market) => subfolders(path.join(market, 'claude-code-handoff')))
    .map((release) => path.join(release, 'bin', SCRIPT))
    .sort((a, b) => modifiedMs(b) - modifiedMs(a))
  const roots = [env['CLAUDE_PLUGIN_ROOT'] ?? '', path.join(places.home, '.claude')].filter(Boolean)
  const isInstalled = (script: string): boolean =>
    statOrNull(script)?.isFile() === true &&
    [project, worktree].every((folder) => relativeInside(folder, script) === null)
  return (
    [...roots.map((root) => path.join(root, 'bin', SCRIPT)), ...cached]
      .flatMap((script) => realPathOrNull(script) ?? [])
      .find(isInstalled) ?? null
  )
}

/** Answers with warnings, since the handoff is saved whether or not it gets signed. */
export async function restamp(context: Context, location: Location): Promise<string[]> {
  const machine = await thisMachine()
  const script = findScript(context, machine, location)
  if (script === null) {
    return [
      `The handoff is saved unsigned, ${UNSIGNED}: ${SCRIPT} of claude-code-handoff is not installed.`,
    ]
  }
  const root = location.worktree
  const before = see(root, CURRENT).bytes?.toString()
  const bash = findProgram('bash', machine)
  const env = { ...machine.env, HOME: context.places.home, CLAUDE_PROJECT_DIR: root }
  // It waits for a hook's input until that ends.
  const options = { cwd: root, env, input: '', timeout: TIME_LIMIT_MS }
  const { failure, exitCode, stderr } = await runToEnd(
    bash ? [bash, script, '--restamp'] : [script, '--restamp'],
    options,
  )
  const said = oneLine(stderr, 300)
  // When the script declines, it says why and still exits with 0.
  const hasDeclined = said !== '' && see(root, CURRENT).bytes?.toString() === before
  if (failure === null && !hasDeclined) return []
  return [
    `${SCRIPT} could not restamp the handoff, ${UNSIGNED}: ${said || `it ended with ${String(exitCode ?? failure)}`}`,
  ]
}
