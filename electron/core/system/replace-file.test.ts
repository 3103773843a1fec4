import { spawn } from 'node:child_process'
import { once } from 'node:events'
import * as fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder } from '../../../test/support/folders'
import { shownMode } from '../../../test/support/systems'
import { bytesInMemory } from './byte-source'
import { writeNewFile } from './new-file'
import { loadAtomicWriter, replaceFile } from './replace-file'

const text = (content: string) => bytesInMemory(Buffer.from(content))

function folderWith(files: Record<string, string>) {
  const folder = tempFolder()
  const at = (name: string) => path.join(folder, name)
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(at(name), content)
  const now = () =>
    Object.fromEntries(
      fs.readdirSync(folder).map((name) => [name, fs.readFileSync(at(name), 'utf8')]),
    )
  return { at, now }
}

test('writes and deletions are made in their order', async () => {
  const { at, now } = folderWith({ a: 'old', b: 'old' })
  const write = await loadAtomicWriter()
  const long = 'new'.repeat(1_000_000)
  write([
    { path: at('a'), content: null },
    { path: at('b'), content: null },
    { path: at('a'), content: text(long) },
    { path: at('c'), content: text('') },
  ])
  expect(now()).toEqual({ a: long, c: '' })
})

test.each([0, 1, 2])(
  'a failure in write %i of three leaves every file as it was',
  async (failing) => {
    const files = { a: 'old', b: 'old', c: 'old' }
    const { at, now } = folderWith(files)
    const write = await loadAtomicWriter()
    const read = () => {
      throw Object.assign(new Error(), { code: 'ENOSPC' })
    }
    const writes = Object.keys(files).map((name, index) => ({
      path: at(name),
      content: { ...text('new'), ...(index === failing && { read }) },
    }))
    expect(() => write(writes)).toThrow(`Cannot write ${writes[failing]!.path}: the disk is full.`)
    expect(now()).toEqual(files)
  },
)

test('a replaced file keeps its mode, and a link to it stays a link', async () => {
  const { at, now } = folderWith({ real: 'old' })
  fs.chmodSync(at('real'), 0o640)
  fs.symlinkSync(at('real'), at('link'))
  await replaceFile(at('link'), 'new')
  expect(now()).toEqual({ link: 'new', real: 'new' })
  expect(fs.statSync(at('real')).mode & 0o777).toBe(shownMode(0o640))
})

test('a file that another program has open for a moment is replaced', async () => {
  const { at, now } = folderWith({ a: 'old' })
  const hold = "fs.openSync(process.argv[1]); console.log('open'); setTimeout(() => {}, 200)"
  const holder = spawn(process.execPath, ['-e', hold, at('a')], { env: {} })
  await once(holder.stdout, 'data')
  await Promise.all([once(holder, 'exit'), replaceFile(at('a'), 'new')])
  expect(now()).toEqual({ a: 'new' })
})

test('a new file never takes the place of one that appears while it is written', async () => {
  const { at, now } = folderWith({})
  const read = () => (fs.writeFileSync(at('a'), 'theirs'), Buffer.from('new'))
  await expect(writeNewFile(at('a'), { ...text('new'), read })).rejects.toThrow('exists already')
  expect(now()).toEqual({ a: 'theirs' })
})
