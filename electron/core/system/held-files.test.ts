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

test.each([0, 200, 4096])(
  'a database that is corrupt from byte %i on is emptied while it is open',
  (start) => {
    const file = path.join(tempFolder(), 'held.db')
    const holder = openDatabase(file)
    onTestFinished(holder.close)
    useWriteAheadLog(holder)
    holder.exec('CREATE VIRTUAL TABLE words USING fts5 (text); PRAGMA wal_checkpoint(TRUNCATE)')
    holder.run('INSERT INTO words VALUES (?)', 'still in the log')
    writeFileSync(file, readFileSync(file).fill(7, start), { flag: 'r+' })

    resetDatabase(file)

    expect(holder.column('SELECT name FROM sqlite_schema')).toEqual([])
    expect(isIntact(holder)).toBe(true)
  },
)
