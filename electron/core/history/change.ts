// Turns a question into the lines whose writer is looked for.
import path from 'node:path'
import type { ParsedInput } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import { formatCount } from '../../../shared/format/amount'
import type { Commit } from '../../../shared/models/timeline'
import type { Context } from '../context'
import {
  blameLine,
  type CommitDelta,
  type FileDelta,
  readCommitDelta,
  readWorkingDelta,
} from '../git/authorship'
import { lastChangeTo } from '../git/commits'
import { type Git, openGit } from '../git/open'
import { refuseExcluded } from '../projects/exclusions'
import { absolutePath, locateGiven } from '../projects/given-paths'
import { inRepository } from '../projects/locate'
import { readFromDisk } from '../recover/edits/disk'
import { canonicalPath } from '../system/canonical-path'
import { statOrNull } from '../system/files'

type Target = ParsedInput<'history.why'>['target']

export interface Change extends Pick<CommitDelta, 'committedMs' | 'files'> {
  project: string
  /** Null if it is not committed. `committedMs` is then the present. */
  commit: Commit | null
  path: string | null
  line: number | null
  lineText: string | null
}

/** A line such as `}` is known only by the lines that came with it. */
const NEIGHBOURS = 3

export async function findChange(context: Context, target: Target): Promise<Change> {
  if ('file' in target) return findFileChange(context, target)
  const { project, worktree } = locateGiven(context, target.folder)
  refuseExcluded(context, project)
  const delta = await readCommitDelta(openGit(worktree, { signal: context.signal }), target.sha)
  return { ...inProject(project, delta), path: null, line: null, lineText: null }
}

async function findFileChange(
  context: Context,
  { file: typed, line, folder }: Extract<Target, { file: string }>,
): Promise<Change> {
  const file = canonicalPath(absolutePath(context, typed))
  if (statOrNull(file)?.isDirectory()) {
    throw new BatonError('bad-input', `${file} is a folder. Name a file in it.`, { path: file })
  }
  const lineText = line === null ? null : readLine(file, line)
  const repository = inRepository(context, path.dirname(file))
  const { project, worktree } = repository ?? locateGiven(context, folder ?? path.dirname(file))
  refuseExcluded(context, project)
  const relative = path.relative(worktree, file).split(path.sep).join('/')
  const asked = { project, path: relative, line, lineText }
  const uncommitted = (delta: FileDelta): Change => ({
    ...asked,
    commit: null,
    committedMs: context.clock(),
    files: [around(delta, line)],
  })
  const whole = (): FileDelta => ({
    path: relative,
    added: new Map(readLines(file).map((text, at) => [at + 1, text])),
    removed: [],
  })

  const git = openGit(worktree, { signal: context.signal })
  const latest = repository && (await lastChangeTo(git, relative))?.sha
  if (!latest) return uncommitted(whole())
  const place = line === null ? null : await blameLine(git, relative, line)
  const working = place ? undefined : await readWorkingDelta(git, relative)
  if (working || (line !== null && !place)) return uncommitted(working ?? whole())
  const delta = await committed(git, place ?? { sha: latest, path: relative, line })
  return { ...asked, ...inProject(project, delta) }
}

const inProject = (
  project: string,
  { commit, ...delta }: CommitDelta,
): Omit<Change, 'path' | 'line' | 'lineText'> => ({
  ...delta,
  project,
  commit: { ...commit, project, at: new Date(commit.at).toISOString() },
})

function readLine(file: string, line: number): string {
  const lines = readLines(file)
  const text = lines[line - 1]
  if (text !== undefined) return text
  const message = `${file} has ${formatCount(lines.length, 'line')}, so there is no line ${line}.`
  throw new BatonError('bad-input', message, { path: file })
}

function readLines(file: string): string[] {
  const read = readFromDisk(path.dirname(file), file)
  if (read.state === 'read') return read.text.replace(/\r?\n$/, '').split(/\r?\n/)
  throw read.state === 'absent'
    ? new BatonError('not-found', `There is no file ${file}.`, { path: file })
    : new BatonError('unreadable', `Cannot read ${file}: ${read.cause.replace(/\.$/, '')}.`, {
        path: file,
      })
}

async function committed(
  git: Git,
  place: { sha: string; path: string; line: number | null },
): Promise<CommitDelta> {
  const delta = await readCommitDelta(git, place.sha, place.path)
  return { ...delta, files: delta.files.map((file) => around(file, place.line)) }
}

/** The line, and then those added next to it, the nearest first. */
function around(delta: FileDelta, line: number | null): FileDelta {
  if (line === null) return delta
  const near = [...delta.added]
    .filter(([number]) => Math.abs(number - line) <= NEIGHBOURS)
    .sort(([a], [b]) => Math.abs(a - line) - Math.abs(b - line))
  return { path: delta.path, added: new Map(near), removed: [] }
}
