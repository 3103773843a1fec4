import type { OwnCommand } from '../../core/system/own-command'
import { type Machine, shellQuote } from '../../core/system/programs'

export const SCRIPT_SIGNATURE = 'Written by the Baton app.'

/** The files that make up the app's `baton`. The first is the one that the system's own shell finds. */
export function commandScripts(
  { program, entry }: Pick<OwnCommand, 'program' | 'entry'>,
  { platform, env }: Machine,
): { name: string; text: string }[] {
  const words = [program, entry]
  const line = `ELECTRON_RUN_AS_NODE=1 exec ${shellQuote(words, 'linux')} "$@"`
  const forSh = { name: 'baton', text: `#!/bin/sh\n# ${SCRIPT_SIGNATURE}\n${line}\n` }
  if (platform !== 'win32') return [forSh]
  const lines = ['@echo off', `rem ${SCRIPT_SIGNATURE}`, 'setlocal', 'set ELECTRON_RUN_AS_NODE=1']
  const call = `${words.map((word) => batchWord(word, env['LOCALAPPDATA'])).join(' ')} %*`
  // Git Bash, in which agents run their commands, does not look for a `.cmd`.
  return [{ name: 'baton.cmd', text: [...lines, call, ''].join('\r\n') }, forSh]
}

/** A batch file is read in the console's code page, which may lack letters of the user's name. */
function batchWord(file: string, appData: string | undefined): string {
  const isInside = appData !== undefined && file.startsWith(`${appData}\\`)
  const rest = (isInside ? file.slice(appData.length) : file).replaceAll('%', '%%')
  return `"${isInside ? '%LOCALAPPDATA%' : ''}${rest}"`
}
