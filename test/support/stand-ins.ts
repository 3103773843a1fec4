/** Programs on a test's PATH that stand in for the agent and the terminal. */
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { programsFolder } from './environment'
import { needsLinux, needsPosix } from './systems'

function install(home: string, name: string, script: string) {
  needsPosix()
  mkdirSync(programsFolder(home), { recursive: true })
  writeFileSync(path.join(programsFolder(home), name), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
}

/** An `xterm` that opens no window, and only runs its command. */
export function installStandInTerminal(home: string) {
  needsLinux('xterm to be the terminal')
  install(home, 'xterm', 'shift; exec "$@"')
}

/** An agent that only writes down how it was started. Returns a way to read that. */
export function installStandInAgent(home: string, name: 'claude' | 'codex' = 'claude') {
  const variable = name === 'claude' ? 'CLAUDE_CONFIG_DIR' : 'CODEX_HOME'
  const folder = mkdtempSync(path.join(home, '.agent-starts-'))
  install(home, name, `printf '%s\\0' "$PWD" "$${variable}" "$@" > '${folder}'/$$`)
  return () =>
    readdirSync(folder).map((name) => {
      const [cwd, configDir, ...args] = readFileSync(path.join(folder, name), 'utf8').split('\0')
      return { cwd, configDir, args: args.slice(0, -1) }
    })
}
