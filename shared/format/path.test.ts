import { expect, test } from 'vitest'
import { relativeTo, withoutFolder, withTilde } from './path'

test('a Windows folder is known in any letter case and with either separator', () => {
  expect(relativeTo('c:/Code/api\\src\\a.ts', 'C:\\code\\api')).toBe('src/a.ts')
  expect(withTilde('c:\\Users\\dev\\api', 'C:\\Users\\dev')).toBe('~/api')
  expect(relativeTo('/Code/api/a.ts', '/code/api')).toBe('/Code/api/a.ts')
})

test.each([
  ['/code/a (1)', 'cd /code/a (1) && cat /code/a (1)/b /code/a (1)2/b', 'cat b /code/a (1)2/b'],
  ['C:\\code\\api', 'Edit c:\\code\\api\\src\\a.ts', 'Edit src\\a.ts'],
  ['C:\\code\\api', 'cd /c/code/api && cat C:/code/api/a.ts', 'cat a.ts'],
])('%s is taken out of %s', (folder, text, rest) => {
  expect(withoutFolder(text, folder)).toBe(rest)
})
