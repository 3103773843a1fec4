import { spawn } from 'node:child_process'
import { constants } from 'node:os'

/** @typedef {{ code: number, signal: NodeJS.Signals | null, wasStopped: boolean }} Exit */

/** @type {NodeJS.Signals[]} */
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP']

/**
 * Runs a program in this one's place: it gets the terminal, and the signals that ask us to stop.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<Exit>}
 */
export function runInForeground(program, args, options = {}) {
  const child = spawn(program, args, { stdio: 'inherit', ...options })
  let wasStopped = false
  /** @type {(signal: NodeJS.Signals) => void} */
  const forward = (signal) => {
    wasStopped = true
    child.kill(signal)
  }
  for (const signal of STOP_SIGNALS) process.on(signal, forward)

  /** @type {Promise<Exit>} */
  const exited = new Promise((resolve, reject) => {
    child.on('error', (error) => {
      // An abort only asks the program to stop. Its exit follows.
      if (error.name !== 'AbortError') reject(error)
    })
    child.once('exit', (code, signal) => {
      resolve({ code: code ?? 128 + (signal ? constants.signals[signal] : 0), signal, wasStopped })
    })
  })
  return exited.finally(() => {
    for (const signal of STOP_SIGNALS) process.off(signal, forward)
  })
}

/**
 * Ends this process as the other one ended, so that a shell can tell a signal from an exit code.
 * @param {Exit} exit
 * @returns {never}
 */
export function exitLike({ code, signal }) {
  if (signal && STOP_SIGNALS.includes(signal)) process.kill(process.pid, signal)
  process.exit(code)
}
