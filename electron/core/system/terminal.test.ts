import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { environmentFor } from '../../../test/support/environment'
import { tempFolder } from '../../../test/support/folders'
import { terminalCommand } from './known-terminals'
import { findTerminal } from './terminal'
import { writeRunner } from './terminal-runner'

const PROMPT = `Say "hi"; it's $(echo no) %PATH% C:\\\n\tZoë 名前 \\"`

test('the runner gives the command its words, folder and variables, and deletes itself', async () => {
  const folder = path.join(tempFolder(), "Zoë's $HOME; 100%")
  mkdirSync(folder)
  const report = `process.stdout.write(encodeURI(JSON.stringify([process.cwd(), process.env.SET, process.env.REMOVED, process.argv[1]])))`
  const { script, command } = await writeRunner(
    {
      folder,
      command: [process.execPath, '-e', report, PROMPT],
      variables: { SET: 'a=b c', REMOVED: null },
    },
    process.platform,
  )
  const env = environmentFor(tempFolder(), { REMOVED: '1' })
  const said = execFileSync(command[0], command.slice(1), { env, encoding: 'utf8' })

  expect(JSON.parse(decodeURI(said))).toEqual([folder, 'a=b c', null, PROMPT])
  expect(existsSync(path.dirname(script))).toBe(false)
})

test.each([
  ['win32', 40_000],
  ['linux', 70_000],
])('on %s a prompt of %i letters with accents is refused', async (platform, length) => {
  const job = { folder: '.', command: ['claude', 'é'.repeat(length)], variables: {} } as const
  await expect(writeRunner(job, platform)).rejects.toMatchObject({ code: 'refused' })
})

const RUNNER = { script: '/t/b.command', command: ['/bin/sh', '/t/b.command'] } as const

test.each([
  ['linux', '/bin/wezterm', 'start -- /bin/sh /t/b.command'],
  ['darwin', 'iTerm.app', '-a iTerm.app /t/b.command'],
  ['darwin', '/A/Warp.app', '-a /A/Warp.app /t/b.command'],
  ['darwin', 'kitty.app', '-n -a kitty.app --args /bin/sh /t/b.command'],
  [
    'darwin',
    'Ghostty.app',
    '-n -a Ghostty.app --args --initial-command=/bin/sh /t/b.command --window-save-state=never --quit-after-last-window-closed=true',
  ],
])('on %s, %s is told to run a runner', (platform, terminal, run) => {
  expect(terminalCommand(terminal, RUNNER, platform).slice(1).join(' ')).toBe(run)
})

test('Windows Terminal gets only the runner, and without it a console is opened by start', () => {
  const runner = { script: '', command: ['C:\\ps.exe', '-File', 'C:\\A;B C\\b.ps1'] } as const
  expect(terminalCommand('C:\\wt.exe', runner, 'win32')).toEqual([
    ...['C:\\wt.exe', '-d', '.', 'C:\\ps.exe', '-File', 'C:\\A\\;B C\\b.ps1'],
  ])
  expect(terminalCommand('C:\\conhost.exe', runner, 'win32').at(-1)).toBe(
    '"start "" C:\\ps.exe -File "C:\\A;B C\\b.ps1""',
  )
})

test('on macOS an installed terminal comes before Terminal, and an app is found by name or path', () => {
  const HOME = tempFolder()
  const app = (name: string) => path.join(HOME, 'Applications', `${name}.app`)
  for (const name of ['Ghostty', 'Warp', 'Terminal', 'Other'])
    mkdirSync(app(name), { recursive: true })
  const find = (chosen: string | null, env = {}) =>
    findTerminal(chosen, { platform: 'darwin', env: { HOME, ...env } })

  expect(find(null)).toBe(app('Ghostty'))
  expect(find(null, { TERM_PROGRAM: 'Apple_Terminal' })).toBe(app('Terminal'))
  expect(find('warp')).toBe(app('Warp'))
  expect(find(app('Other'))).toBe(app('Other'))
  expect(() => find(app('Gone'))).toThrow('was not found')
})
