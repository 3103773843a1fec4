import { expect, test } from 'vitest'
import { referencesOf } from '.'

const named = (kind: string, text: string) => referencesOf(text).filter((one) => one.kind === kind)

/** `!` marks the verb's direct object. */
const stances = (text: string) =>
  referencesOf(text)
    .filter(({ kind }) => kind === 'symbol' || kind === 'path')
    .map(({ intent, isDirect }) => intent + (isDirect ? '!' : ''))

test.each([
  ['See src/a.ts:12-20.', 'src/a.ts', { first: 12, last: 20 }],
  ['(`src/a.ts:12:5`)', 'src/a.ts', { first: 12, last: 12 }],
  ['[a.ts](./src/a.ts#L7-L9)', 'src/a.ts', { first: 7, last: 9 }],
  ['`src/a.ts`, line 40', 'src/a.ts', { first: 40, last: 40 }],
  ['**src\\win\\a.cs**', 'src/win/a.cs', null],
  ['Run `pytest tests/test_a.py::test_total -q`', 'tests/test_a.py', null],
  ['修改了src/a.ts文件', 'src/a.ts', null],
  ['pkg/\\_\\_init\\_\\_.py', 'pkg/__init__.py', null],
  ['[`일정표.md`](문서/일정표.md)', '문서/일정표.md', null],
  ['In @src/a.ts', 'src/a.ts', null],
])('%s names a path', (text, path, lines) => {
  expect(named('path', text).at(-1)).toMatchObject({ path, lines })
})

test.each([
  ['`withJitter(ms)`', 'withJitter'],
  ['`Queue::push_back`', 'push_back'],
  ['`def parse_line`', 'parse_line'],
  ['`<ExportMenu />`', 'ExportMenu'],
  ['`Repo.get/2`', 'get'],
  ['`src/a.ts:withJitter`', 'withJitter'],
  ['Call retry() twice', 'retry'],
])('%s names a symbol', (text, name) => {
  expect(named('symbol', text)).toMatchObject([{ name }])
})

test.each([
  ['Removed `oldAuth` from `src/a.ts`', ['removes!', 'uses']],
  ['`oldAuth` → `newAuth`', ['aside', 'uses']],
  ['`TideAdapter` → `src/tides.ts`', ['uses', 'uses']],
  ['Removed the dead code in `src/a.ts`', ['uses']],
  ['Removed `src/a.ts` from the build', ['removes']],
  ['Deleted `src/a.ts`, `src/b.ts` and `src/c.ts`', ['removes!', 'removes!', 'removes!']],
  ['`src/a.ts`: removed dead code', ['uses']],
  ['The check in `src/a.ts` was removed', ['uses']],
  ['`src/a.ts` (new), `src/b.ts` (deleted)', ['adds!', 'removes!']],
  ['Do not remove `oldAuth`', ['uses']],
  ['Have not yet added `newAuth`', ['aside']],
  ['Replaced `oldAuth` with `newAuth`', ['removes', 'uses']],
  ['Kept `newAuth` instead of `oldAuth`', ['uses', 'aside!']],
  ['Will add `newAuth` later', ['adds']],
  ['`oldAuth` を削除', ['removes!']],
  ['删除了 `oldAuth`', ['removes!']],
  ['`oldAuth` entfernt', ['removes!']],
  ['Fixed the login; ~~added `oldAuth`~~', []],
])('the verb in %s', (text, expected) => {
  expect(stances(text)).toEqual(expected)
})

test('an item of any length and shape is read within a bound', () => {
  for (const unit of ['`', 'a/', '[a](', '(', 'a_b, ', 'removed ', '~~', 'a.']) {
    expect(referencesOf(unit.repeat(1_000_000)).length).toBeLessThan(5000)
  }
})
