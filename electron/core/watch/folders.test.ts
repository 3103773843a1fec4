import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { tempFolder, writeFiles } from '../../../test/support/folders'
import { watchFolders, type Wish } from './folders'
import { isFolderGone } from './method'

/** Follows a folder as `platform` would. `look` lets one poll pass, and gives what it reported. */
function following(platform: string, wish: Partial<Wish>) {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
  const watched = vi.spyOn(fs, 'watch')
  const folder = tempFolder()
  writeFiles(folder, { 'a.jsonl': '' })
  const heard: (string | null)[] = []
  const watch = watchFolders(() => undefined, platform)
  onTestFinished(() => {
    watch.close()
    vi.useRealTimers()
  })
  watch.set([
    { folder, listener: (name) => heard.push(name), polledNames: () => ['a.jsonl'], ...wish },
  ])
  const look = () => (vi.runOnlyPendingTimers(), heard.splice(0))
  look()
  return { folder, look, watched }
}

test.each([
  ['darwin', ['a.jsonl']],
  ['win32', ['a.jsonl']],
  ['linux', []],
])('on %s, polling reports %j for a write to a file that stays open', (platform, names) => {
  const { folder, look } = following(platform, {})
  const descriptor = fs.openSync(path.join(folder, 'a.jsonl'), 'a')
  onTestFinished(() => fs.closeSync(descriptor))
  expect(look()).toEqual([])
  fs.writeSync(descriptor, 'more\n')
  expect(look()).toEqual(names)
  expect(look()).toEqual([])
})

test('on Windows a project is followed without a watch, also when it is moved away', () => {
  const { folder, look, watched } = following('win32', { isInProject: true })
  fs.appendFileSync(path.join(folder, 'a.jsonl'), 'more\n')
  expect(look()).toEqual(['a.jsonl'])
  fs.renameSync(folder, path.join(tempFolder(), 'moved'))
  expect(look()).toEqual([null, 'a.jsonl'])
  expect(watched).not.toHaveBeenCalled()
})

test.each([
  ['win32', 'C:\\app\\docs', '\\\\?\\C:\\app\\docs', true],
  ['win32', 'C:\\app\\docs', 'docs', false],
  ['linux', '/app/docs', 'docs', true],
  ['darwin', '/app/docs', 'a.md', false],
])('on %s, a watch of %s that reports %s has ended: %s', (platform, folder, name, isGone) => {
  expect(isFolderGone(platform, folder, 'rename', name)).toBe(isGone)
})
