// Which terminals each system is searched for, and how each is told what to open.
import { isMacApp, MAC_OPEN } from './mac-apps'
import { POWERSHELL } from './processes'
import { type Command, inCmd, type Machine, programName, runnable, shellQuote } from './programs'
import type { Runner } from './terminal-runner'

/**
 * In order of preference, each with what precedes the command's words. Terminals that take a command
 * only as one shell string are left out.
 */
const UNIX_TERMINALS: Record<string, string[]> = {
  'xdg-terminal-exec': [],
  ghostty: ['-e'],
  kitty: [],
  wezterm: ['start', '--'],
  alacritty: ['-e'],
  ptyxis: ['--new-window', '--'],
  'gnome-terminal': ['--'],
  kgx: ['--'],
  konsole: ['-e'],
  'xfce4-terminal': ['-x'],
  'mate-terminal': ['-x'],
  terminator: ['-x'],
  foot: [],
  'x-terminal-emulator': ['-e'],
  xterm: ['-e'],
}

/** In order of preference, each with its names in the settings and in `TERM_PROGRAM`. */
const MAC_TERMINALS: Record<string, string[]> = {
  'Ghostty.app': ['ghostty'],
  'iTerm.app': ['iterm', 'iterm2'],
  'Warp.app': ['warp', 'warpterminal'],
  'kitty.app': ['kitty'],
  'WezTerm.app': ['wezterm'],
  'Alacritty.app': ['alacritty'],
  'Terminal.app': ['terminal', 'apple_terminal'],
}

/** These all stand for a plain console window. */
const WINDOWS_CONSOLES = ['conhost', 'cmd', 'powershell', 'pwsh']

export const macTerminalApp = (name: string): string | undefined =>
  Object.keys(MAC_TERMINALS).find((app) => MAC_TERMINALS[app]?.includes(programName(name)))

/** What to look for when the settings name none, in order. */
export function usualTerminals({ platform, env }: Machine): string[] {
  if (platform === 'win32') return ['wt', POWERSHELL]
  if (platform === 'darwin') {
    return [macTerminalApp(env['TERM_PROGRAM'] ?? '') ?? [], Object.keys(MAC_TERMINALS)].flat()
  }
  const known = Object.keys(UNIX_TERMINALS).filter(
    (name) => name !== 'foot' || env['WAYLAND_DISPLAY'],
  )
  return [env['TERMINAL'] ?? [], known].flat()
}

/** Has a terminal start the runner. Run it in the folder of the work. */
export function terminalCommand(
  terminal: string,
  { script, command: words }: Pick<Runner, 'script' | 'command'>,
  platform: string,
): Command {
  const name = programName(terminal)
  if (platform === 'win32' && name === 'wt') {
    // Windows Terminal splits its arguments at `;`, so the folder travels as the working directory.
    return runnable(terminal, ['-d', '.', ...words.map((word) => word.replaceAll(';', '\\;'))])
  }
  if (platform === 'win32' && WINDOWS_CONSOLES.includes(name)) {
    // `start` gives the window a keyboard and a screen. `conhost` would pass on ours, which are none.
    return inCmd(['start', '', ...words])
  }
  const flags = UNIX_TERMINALS[name]
  const args = [...(flags ?? ['-e']), ...words]
  if (platform !== 'darwin' || !isMacApp(terminal)) return runnable(terminal, args)

  if (!flags) return [MAC_OPEN, '-a', terminal, script]
  // Ghostty asks for leave to run each file that it is given, and takes a path after `-e` for one.
  const ghostty = [
    `--initial-command=${shellQuote(words, platform)}`,
    ...['--window-save-state=never', '--quit-after-last-window-closed=true'],
  ]
  return [MAC_OPEN, '-n', '-a', terminal, '--args', ...(name === 'ghostty' ? ghostty : args)]
}
