/** This worker's `command-runner.cjs`. It starts on first use, and ends with the worker. */
import { type ChildProcess, fork } from 'node:child_process'
import path from 'node:path'
import type { Environment } from './environment'
import type { Finished } from './processes'

interface Command {
  args: string[]
  cwd: string
  env: Environment
}

let runner: ChildProcess | undefined
let isBusy = false

export const isRunnerFree = () => !isBusy

export function runInRunner(command: Command) {
  const child = (runner ??= fork(path.join(import.meta.dirname, 'command-runner.cjs'), {
    env: command.env,
    execArgv: [],
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  }))
  isBusy = true
  child.ref()
  return new Promise<Finished>((resolve, reject) => {
    child.once('message', (finished) => resolve(finished as Finished))
    child.once('exit', (code, signal) => {
      runner = undefined
      reject(new Error(`baton ${command.args.join(' ')} crashed (${signal ?? code}).`))
    })
    child.send(command)
  }).finally(() => {
    isBusy = false
    child.removeAllListeners('message').removeAllListeners('exit').unref()
    child.channel?.unref()
  })
}
