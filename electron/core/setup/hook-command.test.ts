import { expect, test } from 'vitest'
import { hookCommand } from './hook-command'

const NODE = {
  program: 'C:\\Program Files\\node.exe',
  entry: "C:\\Ann's\\index.cjs",
  variables: { BATON_HOME: 'C:\\$home' },
}

test('on Windows both agents get a line for PowerShell, and Claude Code is told so', () => {
  const command =
    "$env:BATON_HOME='C:\\$home'; & 'C:\\Program Files\\node.exe' 'C:\\Ann''s\\index.cjs' hook SessionEnd; exit $LASTEXITCODE # Baton"
  expect(hookCommand(NODE, 'SessionEnd', 'codex', 'win32')).toEqual({ type: 'command', command })
  expect(hookCommand(NODE, 'SessionEnd', 'claude', 'win32')).toEqual({
    type: 'command',
    command,
    shell: 'powershell',
  })
})

test('on Windows the app is started through cmd, which waits for it', () => {
  const app = { ...NODE, program: 'C:\\Baton.exe', variables: { ELECTRON_RUN_AS_NODE: '1' } }
  expect(hookCommand(app, 'PreCompact', 'claude', 'win32').command).toMatch(
    /^\$env:ELECTRON_RUN_AS_NODE='1'; & '.*\\cmd\.exe' \/d \/c call 'C:\\Baton\.exe' /,
  )
})
