import { existsSync, symlinkSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder, writeFiles } from '../../../test/support/folders'
import { canonicalPath, isForeign, tidyPath } from './canonical-path'

test.each([
  ['win32', 'c:/code/app/', 'C:\\code\\app'],
  ['win32', '\\\\?\\c:\\code\\src\\..\\app', 'C:\\code\\app'],
  ['win32', '\\\\?\\UNC\\server\\share\\app', '\\\\server\\share\\app'],
  ['linux', 'c:\\code\\app', 'C:\\code\\app'],
  ['darwin', '/code//cafe\u0301/', '/code/caf\u00e9'],
  ['linux', '/code/cafe\u0301', '/code/cafe\u0301'],
])('on %s, %s is written %s', (platform, recorded, tidy) => {
  expect(tidyPath(recorded, platform)).toBe(tidy)
})

test('a path from another system is left alone', () => {
  const recorded = ['/code/../app', 'c:\\code\\..\\app'].filter((one) => isForeign(one))
  expect(recorded).toHaveLength(1)
  expect(recorded.map(canonicalPath)).toEqual(recorded)
})

test("the links among a file's folders are followed, whether or not it exists", () => {
  const root = tempFolder()
  const at = (name: string) => path.join(root, name)
  writeFiles(root, { 'real/a.md': '' })
  symlinkSync(at('real'), at('link'), 'junction')
  expect(['link/a.md', 'link/gone/b.md', 'link'].map(at).map(canonicalPath)).toEqual(
    ['real/a.md', 'real/gone/b.md', 'link'].map(at),
  )
})

test('names that the disk takes for one file have one path', () => {
  const root = tempFolder()
  writeFiles(root, { 'Cafe\u0301/HANDOFF.md': '' })
  const names = ['Cafe\u0301/HANDOFF.md', 'cafe\u0301/handoff.md', 'Caf\u00e9/HANDOFF.md']
  const [first, ...others] = names.map((name) => path.join(root, name))
  for (const other of others) {
    expect(canonicalPath(other) === canonicalPath(first)).toBe(existsSync(other))
  }
})
