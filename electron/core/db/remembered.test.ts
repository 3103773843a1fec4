import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { tempFolder } from '../../../test/support/folders'
import { emptyMirror, openMirror } from './open'
import { remembered } from './remembered'

const WORDS = 'SELECT word FROM words WHERE word >= ? ORDER BY word'

test('an answer is reused only until this or another connection changes the mirror', async () => {
  const file = path.join(tempFolder(), 'mirror.db')
  const [mirror, other] = [openMirror(file), openMirror(file)]
  onTestFinished(() => [mirror, other].forEach(({ close }) => close()))
  const add = (to, word) => to.write(() => to.run('INSERT INTO words (word) VALUES (?)', word))
  const ask = (from = 'a') => remembered(mirror).column(WORDS, from)

  await add(mirror, 'apple')
  expect(ask()).toEqual(['apple'])
  expect(ask()).toBe(ask())
  expect(ask('b')).toEqual([])

  await add(mirror, 'pear')
  expect(ask()).toEqual(['apple', 'pear'])
  await add(other, 'plum')
  expect(ask()).toEqual(['apple', 'pear', 'plum'])
  await mirror.write(() => emptyMirror(mirror))
  expect(ask()).toEqual([])
})
