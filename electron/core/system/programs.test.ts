import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder } from '../../../test/support/folders'
import { IS_WINDOWS, needsPosix } from '../../../test/support/systems'
import { clipboardVariables } from './clipboard'
import { findEditor, openInEditor } from './editor'
import { findProgram, launch, runToEnd, shellLine } from './programs'

/** A machine whose only programs are these shell scripts. `ran` gives what one printed. */
function machineWith(scripts: Record<string, string>) {
  needsPosix()
  const folder = tempFolder()
  const log = path.join(folder, 'log')
  for (const [name, script] of Object.entries(scripts)) {
    writeFileSync(path.join(folder, name), `#!/bin/sh\n${script} >> '${log}'\n`, { mode: 0o755 })
  }
  const ran = () =>
    expect.poll(() => readFileSync(log, 'utf8').trimEnd().split('\n'), { timeout: 60_000 })
  return { folder, ran, machine: { platform: 'linux', env: { PATH: folder } } }
}

const PRINT = `printf '%s\\n' "$@"`

test('an editor opens at the line, and one without a window runs in a terminal', async () => {
  const { folder, ran, machine } = machineWith({ code: PRINT, vim: PRINT, xterm: 'shift; "$@"' })
  const file = path.join(folder, 'code')
  await openInEditor({ editor: null, file, line: 12 }, machine)
  await ran().toEqual(['--goto', `${file}:12`])
  await openInEditor({ editor: 'vim', file, line: 3 }, machine)
  await ran().toEqual(['--goto', `${file}:12`, '+3', file])
})

test('on macOS an editor is found inside its app, or is that app', () => {
  const HOME = tempFolder()
  const app = (name: string) => path.join(HOME, 'Applications', name)
  const code = app(
    `Visual Studio Code.app/Contents/Resources/app/bin/code${IS_WINDOWS ? '.cmd' : ''}`,
  )
  for (const folder of [path.dirname(code), app('Nova.app')]) mkdirSync(folder, { recursive: true })
  writeFileSync(code, '', { mode: 0o755 })
  const find = (editor: string | null) => findEditor(editor, { platform: 'darwin', env: { HOME } })

  expect([null, app('Visual Studio Code.app'), 'Nova.app'].map(find)).toEqual([
    code,
    code,
    app('Nova.app'),
  ])
})

test('pbcopy is given a UTF-8 locale that every Mac has', () => {
  expect(clipboardVariables('darwin')).toEqual({ LANG: 'en_US.UTF-8', LC_ALL: 'en_US.UTF-8' })
  expect(clipboardVariables('linux')).toEqual({})
})

test('a relative folder on the PATH is never searched', async () => {
  const { folder } = machineWith({ code: PRINT })
  const env = { PATH: path.relative(process.cwd(), folder) }
  expect(findProgram('code', { platform: 'linux', env })).toBeNull()
})

test('a file that cannot be run is passed over for one later on the PATH', async () => {
  const [first, { folder }] = [tempFolder(), machineWith({ code: PRINT })]
  writeFileSync(path.join(first, 'code'), '')
  const machine = { platform: 'linux', env: { PATH: [first, folder].join(path.delimiter) } }
  expect(findProgram('code', machine)).toBe(path.join(folder, 'code'))
  expect(findProgram(path.join(first, 'code'), machine)).toBeNull()
})

test('a program gets its input and only the given variables, and its failure is named', async () => {
  needsPosix()
  const script = 'read line; echo "$line $GIVEN ${HOME-none}" >&2; exit 3'
  const options = { env: { GIVEN: 'given' }, input: 'said\n' }
  expect(await runToEnd(['/bin/sh', '-c', script], options)).toEqual({
    failure: 'exit code 3',
    exitCode: 3,
    stderr: 'said given none',
  })
})

test('a program that cannot start is reported with the advice', async () => {
  const cwd = tempFolder()
  await expect(
    launch([path.join(cwd, 'gone')], { cwd, env: {}, advice: 'Set it.' }),
  ).rejects.toThrow(/gone did not start \((ENOENT|exit code \d+)\)\. Set it\./)
})

test('a line for PowerShell quotes the folder and the variables', () => {
  expect(
    shellLine("C:\\it's", { A: 'C:\\$x', B: null }, ['claude', '--resume', 'abc'], 'win32'),
  ).toBe(
    "Set-Location -LiteralPath 'C:\\it''s' -ErrorAction Stop; Set-Item Env:A 'C:\\$x'; claude --resume abc",
  )
})
