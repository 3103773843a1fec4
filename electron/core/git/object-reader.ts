// One `git cat-file` that stays open for a whole look, and answers every question about objects.
import { spawn } from 'node:child_process'
import { keptInLook } from '../system/one-look'
import { guardedEnvironmentFor, NO_HOOKS, SAFE_CONFIG } from './guards'
import { type Git, isWriter } from './open'
import { findGit } from './program'

/** Null once git has ended. */
type Ask = (commands: string) => Promise<Buffer | null>

const SILENCE_MS = 10_000

/**
 * What `cat-file --batch-check` (`info`) or `--batch` (`contents`) prints for these names. Null
 * outside a look, and if git ends for whatever reason, as one older than 2.36 does at once. The
 * caller then starts git for this question alone, which also words the failure.
 */
export async function askObjectReader(
  git: Git,
  command: 'info' | 'contents',
  names: readonly string[],
): Promise<Buffer | null> {
  const key = `objects for ${isWriter(git) ? 'writing' : 'reading'} ${git.folder}`
  const ask = keptInLook(key, () => ({ ...start(git), outlastsWriting: true }))
  return ask?.(names.map((name) => `${command} ${name}\n`).join('')) ?? null
}

function start(git: Git): { value: Ask; release?: () => void } {
  const { folder, timeoutMs = SILENCE_MS, signal } = git
  const env = guardedEnvironmentFor(git)
  const program = findGit(env)
  if (program === null) return { value: () => Promise.resolve(null) }
  const config = [...SAFE_CONFIG, NO_HOOKS].flatMap((one) => ['-c', one])
  const child = spawn(program, [...config, 'cat-file', '--batch-command'], {
    cwd: folder,
    env,
    stdio: ['pipe', 'pipe', 'ignore'],
    windowsHide: true,
    signal,
  })
  child.stdin.on('error', () => undefined)
  const ended = new Promise<null>((resolve) => {
    child.on('error', () => resolve(null)).on('exit', () => resolve(null))
  })
  // No object has this name and no file holds it, so git's word on it marks the end of an answer.
  const mark = `end-${Math.random().toString(36).slice(2)}`
  const ending = Buffer.from(`${mark} missing\n`)

  function ask(commands: string): Promise<Buffer | null> {
    const silence = setTimeout(() => child.kill('SIGKILL'), timeoutMs)
    const answered = new Promise<Buffer>((resolve) => {
      const chunks: Buffer[] = []
      let tail = Buffer.alloc(0)
      child.stdout.removeAllListeners('data').on('data', (chunk: Buffer) => {
        silence.refresh()
        chunks.push(chunk)
        tail = Buffer.concat([tail, chunk.subarray(-ending.length)]).subarray(-ending.length)
        if (tail.equals(ending)) resolve(Buffer.concat(chunks).subarray(0, -ending.length))
      })
    })
    child.stdin.write(`${commands}info ${mark}\n`)
    return Promise.race([answered, ended]).finally(() => clearTimeout(silence))
  }

  let last: Promise<Buffer | null> = Promise.resolve(Buffer.alloc(0))
  return {
    value: (commands) => (last = last.then((before) => before && ask(commands))),
    release: () => void last.then(() => child.stdin.end()),
  }
}
