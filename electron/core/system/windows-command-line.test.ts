import path from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder, writeFiles } from '../../../test/support/folders'
import { runnable } from './programs'
import { argumentLine, cmdArguments, npmShimTarget } from './windows-command-line'

test('quotes and backslashes are written as a C runtime reads them', () => {
  expect(argumentLine('claude.exe', ['', 'say "hi"', 'C:\\a b\\', 'a\\"b', '%PATH%\nnext'])).toBe(
    '"" "say \\"hi\\"" "C:\\a b\\\\" "a\\\\\\"b" "%PATH%\nnext"',
  )
})

test('cmd gets each word in quotes, with no variable left to expand', () => {
  const words = ['C:\\VS Code\\code.cmd', '--goto', 'C:\\app\\(auth)\\[id]\\page.tsx:3', '"&%A%']
  expect(cmdArguments(words)?.at(-1)).toBe(
    '""C:\\VS Code\\code.cmd" --goto "C:\\app\\(auth)\\[id]\\page.tsx:3" """&%%cd:~,%A%%cd:~,%""',
  )
})

test.each(['two\nlines', 'long'.repeat(3000)])('a batch file is refused text: case %#', (text) => {
  expect(() => runnable('C:\\bin\\claude.cmd', [text])).toThrow('batch file')
})

test.each([
  [
    'SET "_prog=node"\r\nendLocal & "%_prog%"  "%dp0%\\lib\\codex.js" %*\r\n',
    { file: 'lib\\codex.js', needsNode: true },
  ],
  ['"%dp0%\\lib\\claude.exe"   %*\r\n', { file: 'lib\\claude.exe', needsNode: false }],
  ['SET "_prog=python"\r\nendLocal & "%_prog%"  "%dp0%\\lib\\a.py" %*\r\n', null],
  ['set ELECTRON_RUN_AS_NODE=1\r\n"%~dp0..\\Code.exe" "%~dp0..\\cli.js" %*\r\n', null],
])('only a batch file of npm’s is seen through: case %#', (text, target) => {
  expect(npmShimTarget(text)).toEqual(target)
})

test('an agent that npm installed takes any prompt', () => {
  const folder = tempFolder()
  writeFiles(folder, { 'claude.cmd': '"%dp0%\\lib\\claude.exe"   %*\r\n' })
  expect(runnable(path.join(folder, 'claude.cmd'), ['two\nlines'])).toEqual([
    path.join(folder, 'lib', 'claude.exe'),
    'two\nlines',
  ])
})
