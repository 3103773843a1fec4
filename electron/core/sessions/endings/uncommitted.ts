import path from 'node:path'
import type { Context } from '../../context'
import { GitError, openGit } from '../../git/open'
import { readStatus } from '../../git/status'
import { gitFoldersOf } from '../../projects/repository'
import { realPathOrNull } from '../../system/canonical-path'
import { relativeInside, stampOfFiles, statOrNull } from '../../system/files'
import type { Case } from './case'

/** By session id. Lists and searches ask often, and git is too slow to answer each time. */
const answers = new Map<string, { stamp: string; answer: Promise<boolean> }>()

/** Whether a file that the session or a subagent edited differs from HEAD. */
export function hasUncommittedEdits(
  context: Context,
  { row, facts, subagents }: Case,
): Promise<boolean> {
  const { worktree, cwd } = row
  if (worktree === null || cwd === null || !statOrNull(worktree)) return Promise.resolve(false)
  const edited = [facts, ...subagents()].flatMap(({ looseEnds }) => looseEnds.editedPaths)
  const files = [...new Set(edited)].map((file) => path.resolve(cwd, file))
  const inside = files.flatMap(
    (file) => relativeInside(worktree, realPathOrNull(file) ?? file) ?? [],
  )
  const gitFolder = gitFoldersOf(worktree)?.own
  // Outside git, nothing is ever committed.
  if (inside.length === 0 || gitFolder === undefined) return Promise.resolve(inside.length > 0)

  const stamp = stampOfFiles([
    ...files,
    ...['index', 'HEAD', 'logs/HEAD'].map((name) => path.join(gitFolder, name)),
  ])
  const known = answers.get(row.sessionId)
  if (known?.stamp === stamp) return known.answer
  const answer = anyChanged(context, worktree, new Set(inside))
  answers.set(row.sessionId, { stamp, answer })
  return answer
}

/** Where git cannot say, the edits may well be uncommitted. */
async function anyChanged(
  { log }: Context,
  worktree: string,
  files: Set<string>,
): Promise<boolean> {
  try {
    return (await readStatus(openGit(worktree))).files.some((file) => files.has(file.path))
  } catch (error) {
    if (!(error instanceof GitError)) throw error
    log.error(`Cannot tell what is uncommitted in ${worktree}`, error)
    return true
  }
}
