import { expect, test } from 'vitest'
import { withoutMarkup } from './markup'

test('code, bold and links lose their marks, and a glob keeps its stars', () => {
  expect(withoutMarkup('**Run `ls`** on [the docs](docs/a.md)')).toBe('Run ls on the docs')
  expect(withoutMarkup('Lint `**/*.ts` and `src/**`')).toBe('Lint **/*.ts and src/**')
})
