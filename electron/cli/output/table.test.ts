import { stripVTControlCharacters } from 'node:util'
import stringWidth from 'string-width'
import { expect, test } from 'vitest'
import { isNarrow, type Column, table } from './table'

const COLUMNS: Column<null>[] = [
  { title: 'FILE', text: () => 'docs/handoffs/2026/引き継ぎ.md', isElastic: true, isPath: true },
  { title: 'WRITTEN', text: () => 'today 09:00', minScreenWidth: 70 },
  { title: 'NEXT', text: () => 'Round the taxes on every line of the invoice', isElastic: true },
]

const rowAt = async (width: number) =>
  stripVTControlCharacters((await table([null], COLUMNS, width))[1] ?? '')

test('a narrow terminal loses the optional columns, the start of a path and the end of a text', async () => {
  expect(await rowAt(Infinity)).toBe(
    'docs/handoffs/2026/引き継ぎ.md  today 09:00  Round the taxes on every line of the invoice',
  )
  expect(await rowAt(42)).toBe('…026/引き継ぎ.md  Round the taxes on ever…')
})

test('a character that is taken to fill one cell does', () => {
  const narrow = Array.from({ length: 0x3000 }, (_, code) => String.fromCharCode(code)).filter(
    isNarrow,
  )

  expect(narrow).toContain('é')
  expect(narrow.filter((character) => stringWidth(character) !== 1)).toEqual([])
})
