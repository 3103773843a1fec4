import type { Command } from '../../core/system/programs'

/** Electron quotes each word for Windows by itself, although its documentation asks for quotes. */
export const systemLoginItem = ([path, ...args]: Command): { path: string; args: string[] } => ({
  path,
  args,
})

/** The text of an XDG autostart file that runs this command. */
export function autostartEntry(command: readonly string[], icon: string): string {
  const lines = [
    '[Desktop Entry]',
    'Type=Application',
    'Name=Baton',
    `Icon=${icon}`,
    `Exec=${command.map(execWord).join(' ')}`,
    'Terminal=false',
  ]
  return `${lines.join('\n')}\n`
}

/** Escaped twice, as the specification has it: as an argument, and then as a value. */
function execWord(word: string): string {
  const quoted = /^[\w/.:+=-]+$/.test(word) ? word : `"${word.replace(/["`$\\]/g, '\\$&')}"`
  return quoted.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('%', '%%')
}
