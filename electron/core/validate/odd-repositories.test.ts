import { symlinkSync } from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { tempFolder, writeFiles } from '../../../test/support/folders'
import { tempRepo } from '../../../test/support/repo'
import {
  digest,
  handedOff,
  subjectAt,
  validate,
  verdictsOf,
  writeHandoff,
  writeHandoffText,
} from '../../../test/support/validation'
import { openDiff } from './diff'
import { validateHandoff } from './validate'

const FILES = { 'src/cart.py': 'def add_item():\n    pass\n' }
const ITEMS = { done: ['Added `add_item` to `src/cart.py`', 'Added `drop_item` to `src/cart.py`'] }
const BY_CONTENT = [{ verdict: 'holds' }, { verdict: 'broken' }]
const explains = (words: string) => expect.arrayContaining([expect.stringContaining(words)])

test('a shallow clone does not take a missing base for a lost one', async () => {
  const origin = await tempRepo()
  await origin.commit(FILES)
  writeHandoff(origin, { done: [ITEMS.done[0]!] }, { isTracked: true })
  await origin.commit()
  await origin.commit({ 'a.md': 'a\n' })
  const clone = tempFolder()
  origin.raw('clone', '--depth=1', pathToFileURL(origin.folder).href, clone)

  const report = await validateHandoff(subjectAt(path.join(clone, 'HANDOFF.md'), clone), origin)

  expect(report).toMatchObject({
    status: 'unknown',
    notes: explains('shallow clone'),
    claims: [{ verdict: 'holds' }],
  })
  expect(report.base.explanation).not.toContain('gone')
})

test('a partial clone is checked by what it has, and nothing is fetched', async () => {
  const origin = await tempRepo()
  await origin.commit({ ...FILES, 'src/old.py': 'gone = 1\n' })
  writeHandoff(origin, { done: [ITEMS.done[0]!, 'Flags in `src/old.py`'] }, { isTracked: true })
  await origin.commit()
  await origin.commit({
    'src/old.py': null,
    'src/new.py': 'fresh = 2\n',
    'src/cart.py': `import os\n${FILES['src/cart.py']}`,
  })
  origin.raw('config', 'uploadpack.allowFilter', 'true')
  const clone = tempFolder()
  origin.raw('clone', '--filter=blob:none', pathToFileURL(origin.folder).href, clone)
  const objects = origin.raw('-C', clone, 'count-objects', '-v')
  const subject = subjectAt(path.join(clone, 'HANDOFF.md'), clone)

  expect((await validateHandoff(subject, origin)).claims).toMatchObject(BY_CONTENT)
  expect((await openDiff(subject, origin)).files).toHaveLength(3)
  expect(origin.raw('-C', clone, 'count-objects', '-v')).toBe(objects)
})

test('an unborn HEAD is checked by content', async () => {
  const repo = await tempRepo()
  repo.write({ ...FILES, 'HANDOFF.md': digest(ITEMS) })

  expect(await validate(repo)).toMatchObject({
    base: { source: 'none' },
    notes: explains('no commits yet'),
    claims: BY_CONTENT,
  })
})

test('work that a rebase has not reached yet is not called broken', async () => {
  const repo = await tempRepo()
  await repo.commit({ 'a.txt': 'one\n', 'src/tax.py': 'RATE = 1\n' })
  repo.raw('checkout', '-b', 'feat/cart')
  await repo.commit({ 'a.txt': 'two\n' })
  await repo.commit(FILES)
  writeHandoff(repo, { done: [ITEMS.done[0]!, 'Rates in `src/tax.py`'] })
  repo.raw('checkout', 'main')
  await repo.commit({ 'a.txt': 'three\n' })
  expect(() => repo.raw('rebase', 'main', 'feat/cart')).toThrow()

  expect(await validate(repo)).toMatchObject({
    status: 'unknown',
    notes: explains('rebase is in progress'),
    claims: [{ verdict: 'unchecked' }, { verdict: 'holds' }],
  })
})

test('a missing folder is named, and nothing is checked', async () => {
  const folder = tempFolder()
  writeFiles(folder, { 'HANDOFF.md': digest(ITEMS) })
  const gone = path.join(folder, 'gone')

  expect(await validateHandoff(subjectAt(path.join(folder, 'HANDOFF.md'), gone))).toMatchObject({
    status: 'unknown',
    summary: `The folder ${gone} does not exist.`,
    counts: { unchecked: 2 },
  })
})

test('a plain folder is checked by content', async () => {
  const folder = tempFolder()
  writeFiles(folder, { ...FILES, 'HANDOFF.md': digest(ITEMS) })

  const report = await validateHandoff(subjectAt(path.join(folder, 'HANDOFF.md'), folder))

  expect(report).toMatchObject({ notes: explains('not in a git repository'), claims: BY_CONTENT })
})

test('a machine without git is checked by content', async () => {
  const repo = await handedOff(FILES, ITEMS)

  const report = await validateHandoff(subjectAt(repo.path('HANDOFF.md'), repo.folder), {
    environment: { PATH: tempFolder() },
  })

  expect(report).toMatchObject({ notes: explains('git is not installed'), claims: BY_CONTENT })
})

test('a linked worktree is checked by its own files', async () => {
  const repo = await handedOff(FILES, ITEMS)
  const linked = path.join(tempFolder(), 'linked')
  repo.raw('worktree', 'add', '-b', 'side', linked)
  writeFiles(linked, { 'src/cart.py': 'def drop_item():\n    return 1\n' })

  const { claims } = await validateHandoff(
    subjectAt(repo.path('HANDOFF.md'), path.join(linked, 'src')),
    repo,
  )

  expect(claims).toMatchObject([{ verdict: 'broken' }, { verdict: 'holds' }])
})

test('a handoff about another project is not called broken throughout', async () => {
  const repo = await handedOff(FILES, {})
  writeHandoffText(
    repo,
    digest(
      { done: ['a', 'b', 'c'].map((name) => `Added \`src/${name}.ts\``) },
      { head: 'abc1234' },
    ),
  )

  expect(await validate(repo)).toMatchObject({
    status: 'unknown',
    notes: explains('another project'),
    counts: { unchecked: 3 },
  })
})

test('names with spaces, brackets and other scripts are found', async () => {
  const paths = ['app/(shop)/[id]/page.tsx', 'docs/read me.md', 'src/計算.py']
  const repo = await handedOff(Object.fromEntries(paths.map((name) => [name, `${name}\n`])), {
    files: paths.map((name) => `\`${name}\``),
  })
  expect(await verdictsOf(repo)).toEqual(['holds', 'holds', 'holds'])

  await repo.commit({ app: null, docs: null, src: null })
  expect(await verdictsOf(repo)).toEqual(['broken', 'broken', 'broken'])
})

test('no path or link leads the check out of the project', async () => {
  const outside = tempFolder()
  writeFiles(outside, { 'keys.py': 'def load_keys():\n    pass\n' })
  const repo = await tempRepo()
  symlinkSync(outside, repo.path('shared'))
  symlinkSync(path.join(outside, 'keys.py'), repo.path('keys.py'))
  await repo.commit(FILES)
  const ways = [
    'shared/keys.py',
    path.relative(repo.folder, `${outside}/keys.py`),
    `${outside}/keys.py`,
  ]
  writeHandoff(repo, { files: [...ways.map((way) => `\`${way}\``), '`load_keys`'] })

  expect(await verdictsOf(repo)).toEqual(['unchecked', 'unchecked', 'unchecked', 'unchecked'])
})
