import { spawn } from 'node:child_process'
import { BatonError, type ErrorCode } from '../../../shared/errors'
import { causeOf } from './files'
import type { Environment } from './places'
import { isCmd } from './windows-command-line'

export interface ProgramOptions {
  cwd: string
  env: Environment
  input?: string | Buffer | undefined
  /** How long it may stay silent before it is stopped. */
  silenceMs: number
  signal?: AbortSignal | undefined
}

export interface Finished {
  stdout: Buffer
  stderr: string
  /** Null if it stayed silent for too long. */
  exitCode: number | null
}

const SHOWN_LINES = 10
/** An ssh that stays on to share its connection keeps stderr open after git has gone. */
const STDERR_GRACE_MS = 1000
const CAN_DETACH = process.platform !== 'win32'

/** A failure that comes with the last lines that a program said. */
export class ProgramError extends BatonError {
  readonly lines: string[]

  constructor(
    code: ErrorCode,
    message: string,
    lines: readonly string[],
    details?: { path: string },
  ) {
    super(code, message, details)
    this.lines = lines.slice(-SHOWN_LINES)
  }
}

/**
 * Runs a program in a session of its own. With no terminal to open, neither it nor anything that it
 * starts can wait on a prompt, and all of them can be stopped together.
 */
export function runProgram(
  program: string,
  args: readonly string[],
  { cwd, env, input = '', silenceMs, signal }: ProgramOptions,
): Promise<Finished> {
  signal?.throwIfAborted()
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, {
      cwd,
      env,
      detached: CAN_DETACH,
      windowsHide: true,
      windowsVerbatimArguments: isCmd(program),
    })
    const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []]
    let isStopped = false

    function stop(): void {
      isStopped = true
      if (child.pid !== undefined && child.exitCode === null && child.signalCode === null) {
        process.kill(CAN_DETACH ? -child.pid : child.pid)
      }
      child.stdout.destroy()
    }
    const silence = setTimeout(stop, silenceMs)
    signal?.addEventListener('abort', stop)

    for (const [stream, chunks] of [
      [child.stdout, stdout],
      [child.stderr, stderr],
    ] as const) {
      stream.on('data', (chunk: Buffer) => {
        chunks.push(chunk)
        silence.refresh()
      })
    }
    // A program that exits without reading its input is judged by its exit code.
    child.stdin.on('error', () => undefined).end(input)
    child.once('exit', () => setTimeout(() => child.stderr.destroy(), STDERR_GRACE_MS).unref())
    child.once('error', (error) =>
      reject(new BatonError('unavailable', `${program} cannot run in ${cwd}: ${causeOf(error)}.`)),
    )
    child.once('close', (code) => {
      clearTimeout(silence)
      signal?.removeEventListener('abort', stop)
      if (signal?.aborted) return reject(new BatonError('unavailable', 'Baton is closing.'))
      resolve({
        stdout: Buffer.concat(stdout),
        stderr: Buffer.concat(stderr).toString(),
        exitCode: isStopped ? null : (code ?? -1),
      })
    })
  })
}
