import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { openGit } from '../../electron/core/git/open'
import { tryOrNull } from '../../shared/errors'
import { tempFolder, writeFiles } from './folders'
import { gitFolderFromTemplate } from './template'

export type Files = Parameters<typeof writeFiles>[1]

export interface CommitOptions {
  message?: string
  /** ISO 8601 or milliseconds. Otherwise commits are a minute apart, from 2026-01-05 09:00 UTC. */
  at?: string | number
}

export type Repo = Awaited<ReturnType<typeof tempRepo>>

/** A real repository on `main`, with no commit yet, that ignores the user's git configuration. */
export async function tempRepo(folder = tempFolder()) {
  mkdirSync(folder, { recursive: true })
  const environment = {
    PATH: process.env.PATH,
    SYSTEMROOT: process.env.SYSTEMROOT,
    HOME: path.join(folder, '.git', 'no-home'),
    GIT_CONFIG_NOSYSTEM: '1',
  }
  let clockMs = Date.parse('2026-01-05T08:58:00Z')

  /** Runs git without any of Baton's guards, and returns its trimmed output. */
  function raw(...args: string[]) {
    const date = new Date(clockMs).toISOString()
    const identity = ['-c', 'user.name=dev', '-c', 'user.email=dev@example.com']
    return execFileSync(
      'git',
      [...identity, '-c', 'gc.auto=0', '-c', 'maintenance.auto=false', ...args],
      {
        cwd: folder,
        env: { ...environment, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
        encoding: 'utf8',
        stdio: 'pipe',
        maxBuffer: 2 ** 28,
      },
    ).trim()
  }

  function record(files: Files, { at }: CommitOptions, flags: string[]) {
    clockMs = at === undefined ? clockMs + 60_000 : new Date(at).getTime()
    writeFiles(folder, files)
    raw('add', '--all')
    raw('commit', '--quiet', '--allow-empty', ...flags)
    return tryOrNull(readHeadFile) ?? raw('rev-parse', 'HEAD')
  }

  /** A commit leaves its id in a file of its own. It throws where `.git` or the refs lie elsewhere. */
  function readHeadFile() {
    const read = (name: string) => readFileSync(path.join(gitFolder, name), 'utf8').trim()
    const head = read('HEAD')
    return head.startsWith('ref: ') ? read(head.slice('ref: '.length)) : head
  }

  const init = () => raw('init', '--quiet', '--initial-branch=main')
  const gitFolder = path.join(folder, '.git')
  if (existsSync(gitFolder)) init()
  else gitFolderFromTemplate('empty', gitFolder, init)
  clockMs += 60_000
  return {
    folder,
    environment,
    git: openGit(folder, { environment }),
    raw,
    path: (relativePath: string) => path.join(folder, relativePath),
    /** Changes the working tree only. Null deletes a file. */
    write: (files: Files) => writeFiles(folder, files),
    /** Writes the files, commits the whole working tree and returns the commit's id. */
    commit: async (files: Files = {}, options: CommitOptions | string = {}) => {
      const chosen = typeof options === 'string' ? { message: options } : options
      return record(files, chosen, ['--message', chosen.message ?? 'Change files'])
    },
    amend: async (files: Files = {}, options: CommitOptions = {}) =>
      record(files, options, [
        '--amend',
        ...(options.message ? ['-m', options.message] : ['--no-edit']),
      ]),
  }
}
