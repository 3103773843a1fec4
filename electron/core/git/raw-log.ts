import type { Commit } from './commits'
import type { Git } from './open'
import { runGit } from './runner'

/** One file's change. A side where the file is absent has a null blob. */
export interface RawChange {
  path: string
  renamedFrom: string | null
  /** The newer side's, such as `100644`. */
  mode: string
  oldBlob: string | null
  newBlob: string | null
}

export interface LoggedCommit extends Commit {
  parents: string[]
  /** The revision that the walk came from, such as a branch's name. */
  reachedFrom: string
  changes: RawChange[]
}

export const RAW_FLAGS = ['--raw', '-z', '--no-abbrev']

export const COMMIT_FORMAT = '%H%x1f%ct%x1f%an%x1f%s'

export function parseCommit(record: string): Commit {
  const [sha = '', seconds = '', author = '', subject = ''] = record.split('\x1f')
  return { sha, subject, author, at: Number(seconds) * 1000 }
}

/** `git log` with each commit's changed files. `input` feeds `--stdin`. */
export async function rawLog(git: Git, args: string[], input = ''): Promise<LoggedCommit[]> {
  const format = `--format=%x1e%P%x1d%S%x1d${COMMIT_FORMAT}`
  const stdout = await runGit(git, ['log', ...RAW_FLAGS, format, ...args], { input })
  return stdout
    .split('\x1e')
    .slice(1)
    .map((entry) => {
      const headerEnd = entry.indexOf('\0')
      const [parents = '', reachedFrom = '', commit = ''] = entry.slice(0, headerEnd).split('\x1d')
      return {
        ...parseCommit(commit),
        parents: parents.split(' ').filter(Boolean),
        reachedFrom,
        changes: parseRawChanges(entry.slice(headerEnd + 1)),
      }
    })
}

export function parseRawChanges(output: string): RawChange[] {
  const changes: RawChange[] = []
  const fields = output.split('\0').values()
  for (const field of fields) {
    const [, mode = '', oldBlob = '', newBlob = '', status] =
      /^\n?:\d+ (\d+) (\w+) (\w+) (\w)/.exec(field) ?? []
    if (!status) continue
    const source = status === 'R' || status === 'C' ? (fields.next().value ?? null) : null
    changes.push({
      path: fields.next().value ?? '',
      renamedFrom: status === 'R' ? source : null,
      mode,
      oldBlob: /^0+$/.test(oldBlob) ? null : oldBlob,
      newBlob: /^0+$/.test(newBlob) ? null : newBlob,
    })
  }
  return changes
}
