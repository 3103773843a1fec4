import type { Git } from './open'
import { runGit } from './runner'

export type FileState = 'modified' | 'added' | 'deleted' | 'renamed' | 'untracked' | 'conflicted'

export interface ChangedFile {
  /** From the worktree's root, with forward slashes. */
  path: string
  state: FileState
  renamedFrom: string | null
}

export interface GitStatus {
  /** Null when HEAD is detached. */
  branch: string | null
  /** Null before the first commit. */
  head: string | null
  files: ChangedFile[]
}

export async function readStatus(git: Git): Promise<GitStatus> {
  const flags = ['--branch', '--no-ahead-behind', '--renames', '--untracked-files=all']
  const stdout = await runGit(git, ['status', '--porcelain=v2', '-z', ...flags])
  const status: GitStatus = { branch: null, head: null, files: [] }
  const records = stdout.split('\0').values()
  for (const record of records) {
    const fields = record.split(' ')
    const [kind, code = '', value = ''] = fields
    const add = (pathField: number, state: FileState, renamedFrom: string | null = null): void => {
      status.files.push({ path: fields.slice(pathField).join(' '), state, renamedFrom })
    }
    if (kind === '#' && code === 'branch.oid' && value !== '(initial)') status.head = value
    else if (kind === '#' && code === 'branch.head' && value !== '(detached)') status.branch = value
    else if (kind === '1') add(8, stateOf(code))
    else if (kind === '2') add(9, code.endsWith('D') ? 'deleted' : 'renamed', records.next().value)
    else if (kind === 'u') add(10, 'conflicted')
    else if (kind === '?') add(1, 'untracked')
  }
  return status
}

function stateOf(code: string): FileState {
  if (code.includes('D')) return 'deleted'
  return code.includes('A') ? 'added' : 'modified'
}

/** The status as git prints it in short: the branch with its upstream, then a line for each change. */
export async function shortStatus(git: Git): Promise<{ tracking: string; lines: string[] }> {
  const stdout = await runGit(git, [
    'status',
    '--porcelain=v1',
    '--branch',
    '--untracked-files=normal',
  ])
  const [header = '', ...lines] = stdout.split('\n').filter(Boolean)
  return { tracking: header.replace(/^## /, ''), lines }
}
