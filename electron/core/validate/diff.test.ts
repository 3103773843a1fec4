import { expect, test } from 'vitest'
import { handedOff, subjectAt } from '../../../test/support/validation'
import { openDiff } from './diff'

const numbered = (count: number) =>
  Array.from({ length: count }, (_, line) => `line(${line})\n`).join('')

test('the diff runs from the base to the working tree, cited files first', async () => {
  const repo = await handedOff(
    {
      'a.ts': 'one()\n',
      'gone.ts': 'bye()\n',
      'old.ts': numbered(9),
      'undone.ts': 'same()\n',
      'z.ts': 'first()\n',
    },
    { files: ['`z.ts`', '`old.ts`'] },
  )
  await repo.commit({
    'a.ts': 'one()\ntwo()\n',
    'gone.ts': null,
    'undone.ts': 'other()\n',
    'big.ts': 'x\n'.repeat(600),
    'logo.png': Uint8Array.of(1, 0, 2),
  })
  repo.write({
    'old.ts': null,
    'new.ts': numbered(10),
    'undone.ts': 'same()\n',
    'z.ts': 'last()\n',
  })

  const diff = await openDiff(subjectAt(repo.path('HANDOFF.md'), repo.folder), repo)

  expect(diff.files).toMatchObject([
    {
      path: 'new.ts',
      change: 'renamed',
      renamedFrom: 'old.ts',
      added: 1,
      removed: 0,
      isCited: true,
      isUncommitted: true,
    },
    { path: 'z.ts', change: 'modified', added: 1, removed: 1, isCited: true },
    {
      path: 'a.ts',
      change: 'modified',
      added: 1,
      isCited: false,
      isUncommitted: false,
      folded: null,
    },
    { path: 'big.ts', change: 'added', added: 600, folded: 'large' },
    { path: 'gone.ts', change: 'deleted', removed: 1 },
    { path: 'logo.png', folded: 'binary' },
  ])
  expect(await diff.patchOf('new.ts')).toEqual({
    omitted: null,
    hunks: [
      {
        oldStart: 7,
        oldLines: 3,
        newStart: 7,
        newLines: 4,
        lines: [' line(6)', ' line(7)', ' line(8)', '+line(9)'],
      },
    ],
  })
  expect((await diff.patchOf('big.ts'))?.hunks[0]?.lines).toHaveLength(600)
  expect(await diff.patchOf('logo.png')).toEqual({ hunks: [], omitted: 'binary' })
  expect(await diff.patchOf('../outside.ts')).toBeNull()
})
