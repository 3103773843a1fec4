import path from 'node:path'
import type { Context } from '../context'
import { fileAt } from '../db/files'
import { listSessions } from '../db/sessions'
import { locate } from '../projects/locate'
import { type Root, transcriptRoots } from '../sources/roots'
import { namesIn, statOrNull } from '../system/files'
import { mayHoldSessionsIn } from '../transcripts/claude/layout'
import { type SessionFile, sessionFilePath, startFolderOf } from './unindexed'

/** Of an agent that files its sessions by date, this many are opened to learn their folders. */
const MOST_OPENED = 20

/** The files of every agent that may be a worktree's sessions since a time, newest first. */
export function recentSessionFiles(
  context: Context,
  worktree: string,
  sinceMs: number,
): SessionFile[] {
  const seen = new Set<string>()
  return (
    transcriptRoots(context)
      .flatMap((root) => {
        // One agent's unreadable folder must not cost the sessions of another.
        try {
          return root.format.agent === 'claude'
            ? filedByFolder(root, worktree)
            : filedByDate(context, root, worktree, sinceMs)
        } catch (error) {
          context.log.error(`Cannot look for sessions in ${root.root}`, error)
          return []
        }
      })
      .map((file) => ({ file, modifiedMs: modifiedMsOf(file) }))
      .filter(({ modifiedMs }) => modifiedMs > sinceMs)
      .sort((a, b) => b.modifiedMs - a.modifiedMs)
      .map(({ file }) => file)
      // A session can have several files, and goes on in the newest.
      .filter(({ sessionId }) => !seen.has(sessionId) && seen.add(sessionId))
  )
}

const modifiedMsOf = (file: SessionFile): number => statOrNull(sessionFilePath(file))?.mtimeMs ?? 0

function sessionFileAt(root: Root, relativePath: string): SessionFile[] {
  const identity = root.format.identify(relativePath)
  // A hook has no time to unpack a compressed one.
  const isSession =
    identity?.role === 'session' && !identity.isSetAside && !relativePath.endsWith('.zst')
  return isSession ? [{ ...root, relativePath, sessionId: identity.sessionId }] : []
}

const pathsIn = ({ root }: Root, relativeFolder: string): string[] =>
  namesIn(path.join(root, relativeFolder)).map((name) => `${relativeFolder}/${name}`)

function filedByFolder(root: Root, worktree: string): SessionFile[] {
  const mayHold = mayHoldSessionsIn(worktree)
  return pathsIn(root, root.format.transcriptsFolders[0])
    .filter((folder) => mayHold(path.posix.basename(folder)))
    .flatMap((folder) => pathsIn(root, folder))
    .flatMap((file) => sessionFileAt(root, file))
}

/** No name says where such a session ran. The mirror does, and for the newest, their openings. */
function filedByDate(
  context: Context,
  root: Root,
  worktree: string,
  sinceMs: number,
): SessionFile[] {
  const { mirror } = context
  const newest = []
  for (const file of newestFirst(root, root.format.transcriptsFolders[0])) {
    if (newest.push(file) === MOST_OPENED) break
  }
  if (newest.length === 0) return []

  const isHere = (file: SessionFile): boolean => {
    const cwd = startFolderOf(file)
    return cwd !== null && locate(context, cwd).worktree === worktree
  }
  const indexed = listSessions(mirror, { worktree })
    .filter((row) => row.root === root.root && row.source === 'transcript')
    .flatMap(({ relativePath }) => sessionFileAt(root, relativePath))
  const unindexed = newest.filter(
    (file) =>
      !fileAt(mirror, sessionFilePath(file)) && modifiedMsOf(file) > sinceMs && isHere(file),
  )
  return [...indexed, ...unindexed]
}

function* newestFirst(root: Root, relativeFolder: string): Generator<SessionFile> {
  for (const inner of pathsIn(root, relativeFolder).reverse()) {
    const files = sessionFileAt(root, inner)
    yield* files
    if (files.length === 0 && root.format.canHoldTranscripts(inner)) yield* newestFirst(root, inner)
  }
}
