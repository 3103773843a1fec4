import { expect, test } from 'vitest'
import { commandScripts } from './command-scripts'

test('Windows gets a script for its own shells and one for Git Bash', () => {
  const LOCALAPPDATA = 'C:\\Users\\Zoë B\\AppData\\Local'
  const command = { program: `${LOCALAPPDATA}\\Baton.exe`, entry: 'D:\\100%\\index.cjs' }
  const scripts = commandScripts(command, { platform: 'win32', env: { LOCALAPPDATA } })

  expect(scripts.map(({ name, text }) => [name, text.trim().split(/\r?\n/).at(-1)])).toEqual([
    ['baton.cmd', '"%LOCALAPPDATA%\\Baton.exe" "D:\\100%%\\index.cjs" %*'],
    ['baton', `ELECTRON_RUN_AS_NODE=1 exec '${command.program}' '${command.entry}' "$@"`],
  ])
})
