import { spawn, type SpawnOptions } from 'node:child_process'

export interface Finished {
  /** Null if a signal ended it. */
  code: number | null
  stdout: string
  stderr: string
}

export type Started = ReturnType<typeof startProcess>

/** Starts a program and collects what it prints. */
export function startProcess(program: string, args: string[], options: SpawnOptions = {}) {
  const child = spawn(program, args, { ...options, stdio: 'pipe' })
  const output = { stdout: '', stderr: '' }
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text))
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text))
  // A program need not read its input.
  child.stdin.on('error', () => child.stdin.destroy())
  const finished = new Promise<Finished>((resolve, reject) => {
    child.once('error', reject).once('close', (code) => resolve({ code, ...output }))
  })

  return {
    child,
    /** All that it has printed so far. */
    output,
    finished,
    /** Waits for the first line on stdout. */
    firstLine: () =>
      new Promise<string>((resolve, reject) => {
        const look = () => output.stdout.includes('\n') && resolve(output.stdout.split('\n')[0])
        child.stdout.on('data', look)
        look()
        finished.then(({ stderr }) => reject(new Error(`${program} ended: ${stderr}`)), reject)
      }),
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal)
      return finished
    },
  }
}
