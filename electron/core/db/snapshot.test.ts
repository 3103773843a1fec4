import { readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { tempFolder } from '../../../test/support/folders'
import { withSource } from '../system/byte-source'
import { openDatabase } from '../system/database'
import { inSnapshot } from './snapshot'

test('work that meets a damaged page is handed back, so that its failure is heard', async () => {
  const file = path.join(tempFolder(), 'some.db')
  withSource(openDatabase(file), ({ exec }) =>
    exec("PRAGMA page_size = 4096; CREATE TABLE words (word); INSERT INTO words VALUES ('pear')"),
  )
  writeFileSync(file, readFileSync(file).fill(0xff, 4096))
  const database = openDatabase(file)
  onTestFinished(database.close)
  const read = async () => database.all('SELECT * FROM words')

  await expect(inSnapshot([database], read)).rejects.toThrow('malformed')
  expect(inSnapshot([database], () => database.column('SELECT 1'))).toEqual([1])
})
