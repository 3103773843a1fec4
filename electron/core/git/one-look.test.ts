import { existsSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder } from '../../../test/support/folders'
import { tempRepo } from '../../../test/support/repo'
import { inOneLook, lookAgain, outsideLook } from '../system/one-look'
import { readBlobs } from './objects'
import { readStatus } from './status'

test('an answer is kept until files are written, and never beyond the look', async () => {
  const repo = await tempRepo()
  const count = async () => (await readStatus(repo.git)).files.length
  let afterwards: Promise<number> | undefined
  let end = () => {}

  await inOneLook(async () => {
    expect(await count()).toBe(0)
    repo.write({ 'a.txt': 'one' })
    expect(await count()).toBe(0)
    expect(await new Promise((done) => outsideLook(() => done(count())))).toBe(1)
    lookAgain('writing')
    expect(await count()).toBe(1)
    afterwards = new Promise<void>((resolve) => (end = resolve)).then(count)
  })
  repo.write({ 'b.txt': 'two' })
  end()

  expect(await afterwards).toBe(2)
})

test('a filter that was set up while Baton waited does not run', async () => {
  const repo = await tempRepo()
  await repo.commit({ 'a.txt': 'one', '.gitattributes': '*.txt filter=x' })
  const marker = path.join(tempFolder(), 'ran').replaceAll('\\', '/')

  await inOneLook(async () => {
    await readStatus(repo.git)
    repo.raw('config', 'filter.x.clean', `touch '${marker}'; cat`)
    repo.write({ 'a.txt': 'two' })
    lookAgain('waiting')
    expect((await readStatus(repo.git)).files).toHaveLength(1)
  })

  expect(existsSync(marker)).toBe(false)
})

test('objects read the same through the git that stays open', async () => {
  const repo = await tempRepo()
  const files = { 'a b.txt': 'x missing\n', empty: '', large: 'line\n'.repeat(100_000) }
  await repo.commit(files)
  const names = [...Object.keys(files), 'absent'].map((file) => `HEAD:${file}`)
  const read = () => Promise.all([1e6, 20].map((bytes) => readBlobs(repo.git, names, bytes)))
  const texts = (answers: Map<string, Buffer>[]) =>
    answers.map((blobs) => [...blobs].map(([name, bytes]) => [name, String(bytes)]))

  const answers = await inOneLook(read)

  expect(answers.map(({ size }) => size)).toEqual([3, 2])
  expect(texts(answers)).toEqual(texts(await read()))
})
