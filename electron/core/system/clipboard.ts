import { BatonError } from '../../../shared/errors'
import { type Command, findProgram, type Machine, runToEnd, thisMachine } from './programs'

const TIMEOUT_MS = 10_000

/** `clip.exe` would read the text in the console's code page. */
const POWERSHELL = [
  'powershell.exe',
  '-NoProfile',
  '-Command',
  '[Console]::InputEncoding = [Text.Encoding]::UTF8; Set-Clipboard ([Console]::In.ReadToEnd())',
] as const

/** Copies through the system's clipboard program, for front ends that run without Electron. */
export async function copyToClipboard(text: string): Promise<void> {
  const machine = await thisMachine()
  const env = { ...machine.env, ...clipboardVariables(machine.platform) }
  const failures: string[] = []
  for (const [name, ...args] of clipboardCommands(machine)) {
    const program = findProgram(name, machine)
    if (!program) continue
    // These programs stay behind to serve the selection, and would hold any output pipe open.
    const { failure } = await runToEnd([program, ...args], {
      env,
      input: text,
      timeout: TIMEOUT_MS,
      stdout: 'ignore',
      stderr: 'ignore',
    })
    if (failure === null) return
    failures.push(`${name} failed (${failure})`)
  }
  const cause = failures.join(', ') || 'no clipboard program was found'
  const advice =
    machine.platform === 'linux' ? ' It needs a display and wl-copy, xclip or xsel.' : ''
  throw new BatonError('unavailable', `Cannot copy: ${cause}.${advice}`)
}

/** `pbcopy` reads its input in the locale's encoding, and as MacRoman if it knows no such locale. */
export const clipboardVariables = (platform: string): Record<string, string> =>
  platform === 'darwin' ? { LANG: 'en_US.UTF-8', LC_ALL: 'en_US.UTF-8' } : {}

function clipboardCommands({ platform, env }: Machine): Command[] {
  if (platform === 'darwin') return [['pbcopy']]
  if (platform === 'win32') return [POWERSHELL]
  const x11 = [
    ['xclip', '-selection', 'clipboard'],
    ['xsel', '--clipboard', '--input'],
  ] as const
  // PowerShell is on the PATH under WSL.
  return env['WAYLAND_DISPLAY']
    ? [['wl-copy'], ...x11, POWERSHELL]
    : [...x11, POWERSHELL, ['wl-copy']]
}
