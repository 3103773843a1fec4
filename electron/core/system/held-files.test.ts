import { readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { tempFolder } from '../../../test/support/folders'
import { isIntact, openDatabase, resetDatabase, useWriteAheadLog } from './database'
import { onceReleased } from './held-files'

function refusedAtFirst(code: string) {
  return vi.fn().mockImplementationOnce(() => {
    throw Object.assign(new Error(code), { code })
  })
}

test('a change is tried again only where the file may be held', () => {
  const change = refusedAtFirst('EPERM')
  onceReleased(change, 'win32')
  expect(change).toHaveBeenCalledTimes(2)
  expect(() => onceReleased(refusedAtFirst('EPERM'), 'linux')).toThrow('EPERM')
  expect(() => onceReleased(refusedAtFirst('ENOSPC'), 'win32')).toThrow('ENOSPC')
})

test('a corrupt database is emptied while another connection has it open', () => {
  const file = path.join(tempFolder(), 'held.db')
  const first = openDatabase(file)
  useWriteAheadLog(first)
  first.exec('CREATE VIRTUAL TABLE words USING fts5 (text); PRAGMA user_version = 4')
  first.run('INSERT INTO words VALUES (?)', 'word '.repeat(20_000))
  first.close()
  writeFileSync(file, readFileSync(file).fill(7, 4096))
  const holder = openDatabase(file)
  onTestFinished(holder.close)
  expect(isIntact(holder)).toBe(false)

  resetDatabase(file)

  expect(holder.column('SELECT name FROM sqlite_schema')).toEqual([])
  expect([holder.formatVersion(), isIntact(holder)]).toEqual([0, true])
})
