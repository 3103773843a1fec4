import { baseName } from '../../../../shared/format/path'
import type { OtherChange } from '../../../../shared/models/recovery'
import type { ChangedFile } from '../../git/status'
import { pathsWithNewContent } from '../../git/tree-diff'
import { programsOf, purposeOf } from '../log/shell'
import { allCommands, type SessionLog } from '../log/steps'
import type { Workspace } from '../workspace'
import { indexOfWords } from './file-text'

const MOST_NAMED_PATHS = 50
const MOST_COMMANDS = 200

/** The working tree's changes in files that hold no edit of the session. */
export async function findOtherChanges(
  workspace: Workspace,
  explained: ReadonlySet<string>,
  log: SessionLog,
): Promise<OtherChange[]> {
  const others = (workspace.status?.files ?? []).filter(({ path }) => !explained.has(path))
  const files = await withoutNoise(workspace, others)
  if (files.length === 0) return []
  const commands = allCommands(log)
    .slice(-MOST_COMMANDS)
    .map(({ command }) => command)
    .filter(mayWrite)
  return files.map(({ path, state }, at) => {
    const names = (command: string): boolean => indexOfWords(command, baseName(path)) >= 0
    return { path, state, command: (at < MOST_NAMED_PATHS && commands.findLast(names)) || null }
  })
}

function mayWrite(command: string): boolean {
  if (/(^|\s)>>? ?[^\s&/]/.test(command)) return true
  const isStaging = programsOf(command).every((program) => /^git (add|commit)\b/.test(program))
  return purposeOf(command) === 'other' && !isStaging
}

/** Drops files that differ only in their line endings or mode. */
async function withoutNoise(
  { git, status }: Workspace,
  files: ChangedFile[],
): Promise<ChangedFile[]> {
  const modified = files.filter(({ state }) => state === 'modified').map(({ path }) => path)
  if (modified.length === 0 || !status?.head) return files
  const differing = await pathsWithNewContent(git, modified)
  return files.filter(({ path, state }) => state !== 'modified' || differing.has(path))
}
