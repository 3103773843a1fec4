import { expect, test } from 'vitest'
import { numberedLines, sideBySide } from './rows'

test('replaced lines stand side by side, each with the number that it has in its own file', () => {
  const lines = [' a', '-b', '-c', '+B', ' d', '-e', '\\ No newline at end of file', '+E', '+F']
  const pairs = sideBySide(numberedLines({ oldStart: 10, newStart: 20, lines }))

  expect(
    pairs.map(({ older, newer }) => [
      older && `${older.oldNumber} ${older.text}`,
      newer && `${newer.newNumber} ${newer.text}`,
    ]),
  ).toEqual([
    ['10 a', '20 a'],
    ['11 b', '21 B'],
    ['12 c', null],
    ['13 d', '22 d'],
    ['14 e', '23 E'],
    [null, '24 F'],
  ])
})
