import { expect, test } from 'vitest'
import { findFileReferences } from './file-references'

const found = (text, isCode = false) =>
  findFileReferences(text, isCode).map(({ start, end }) => text.slice(start, end))

test('paths and files with a line are references', () => {
  expect(found('See src/jobs/worker.ts:47, then app/[id]/page.tsx and queue.py:3-9.')).toEqual([
    'src/jobs/worker.ts:47',
    'app/[id]/page.tsx',
    'queue.py:3-9',
  ])
})

test('a bare name counts only in code, and only with a known ending', () => {
  expect(found('Built on Node.js')).toEqual([])
  expect(found('package.json', true)).toEqual(['package.json'])
  expect(found('user.id', true)).toEqual([])
})

test('addresses, calls and versions are not files', () => {
  expect(found('https://example.com/a.html example.com/b.html res.json() v1.2.3', true)).toEqual([])
})
