import { expect, test } from 'vitest'
import { tempRepo } from '../../../test/support/repo'
import {
  handedOff,
  onlyClaim,
  validate,
  verdictsOf,
  writeHandoff,
  writeHandoffText,
} from '../../../test/support/validation'

const define = (name: string, body = 'return 1') => `export function ${name}() {\n  ${body}\n}\n`

async function withText(files: Record<string, string>, text: string) {
  const repo = await tempRepo()
  await repo.commit(files)
  await repo.commit({ 'HANDOFF.md': text })
  return repo
}

test('paragraphs, rows, headings and far details are claims, under any heading', async () => {
  const names = ['prose', 'row', 'heading', 'detail', 'leadIn', 'flow']
  const repo = await withText(
    Object.fromEntries(names.map((name) => [`src/${name}.ts`, `${name}()\n`])),
    `# Handoff\n\nBranch: main\n\n## Katsaus\nLukemat kulkevat\n\`src/prose.ts\` kautta.\n\n| Osa | Paikka |\n|-|-|\n| Rivi | \`src/row.ts\` |\n\n### \`src/heading.ts\`\n\n\`src/flow.ts\` → mittari\n\n## Done\nIn \`src/leadIn.ts\`:\n1. Meters\n${'   - a detail of some length\n'.repeat(30)}   - \`src/detail.ts\`\n`,
  )
  expect((await validate(repo)).status).toBe('current')

  await repo.commit({ src: null })

  const { claims } = await validate(repo)
  const verdictOn = (name: string) => claims.find(({ text }) => text.includes(name))?.verdict
  expect(names.map((name) => verdictOn(`${name}.ts`))).toEqual([
    ...Array.from({ length: 5 }, () => 'broken'),
    'changed',
  ])
  expect(verdictOn('Branch')).toBeUndefined()
})

test('older entries of a log are checked apart, and only for what has changed since', async () => {
  const repo = await withText(
    { 'new.py': 'a = 1\n', 'old.py': 'b = 1\n' },
    '# Handoff\n\n## 2026-01-05\n### Done\n- Added `new.py`\n\n## 2026-01-02\n### Done\n- Added `old.py`\n- Added `long_gone` in `lost.py`\n- Deleted `new.py`\n',
  )
  expect(await validate(repo)).toMatchObject({ status: 'current' })

  await repo.commit({ 'old.py': null })

  expect(await validate(repo)).toMatchObject({
    summary: expect.stringContaining('One item of an older entry is affected.'),
    claims: [
      { section: 'done', verdict: 'holds' },
      { section: 'earlier', verdict: 'broken', reclassifiedAs: null },
      { section: 'earlier', verdict: 'unchecked' },
      { section: 'earlier', verdict: 'unchecked' },
    ],
  })
})

test.each([
  ['See `a.ts`.\n\nAsk the owner.', 'No claim is affected. 1 of 2 could be checked.'],
  ['Ask the owner.', 'Nothing in the handoff could be checked.'],
])('the summary says how much could be checked', async (text, said) => {
  const repo = await withText({ 'a.ts': 'one()\n' }, `# Handoff\n\n${text}\n`)
  await repo.commit({ 'b.ts': 'two()\n' })

  expect((await validate(repo)).summary).toContain(said)
})

test('a commit that is left over from an earlier version is not the base', async () => {
  const repo = await tempRepo()
  const head = await repo.commit({ 'a.ts': 'one()\n' })
  const written = (day: string) => ({
    'HANDOFF.md': `# Handoff\n\nDate: 2026-01-${day}\nHEAD: ${head}\n\nIt began in \`a.ts\`.\n`,
  })
  await repo.commit(written('05'))
  await repo.commit({ 'a.ts': null })
  await repo.commit(written('20'), { at: '2026-01-20T12:00:00Z' })

  expect(await validate(repo)).toMatchObject({ status: 'current', base: { source: 'committed' } })
})

test('an item names all that it has lost', async () => {
  const repo = await withText({ 'a.ts': 'one()\n', 'b.ts': 'two()\n' }, 'See `a.ts` and `b.ts`.\n')
  await repo.commit({ 'a.ts': null, 'b.ts': null })

  expect((await onlyClaim(repo)).evidence).toMatch(/`a.ts` is gone.*`b.ts` is gone/)
})

test("deleting a function breaks neither its neighbour nor, by a guess, its file's items", async () => {
  const total = define('cartTotal', 'return price * quantity')
  const repo = await tempRepo()
  await repo.commit({ 'cart.js': total })
  await repo.commit({ 'cart.js': total + define('applyCoupon', 'return cartTotal() - price') })
  const done = ['`cartTotal` in `cart.js` uses the price', 'Prices add up in `cart.js`']
  writeHandoff(repo, { done: [...done, 'Added `applyCoupon` to `cart.js`'] })
  await repo.commit({ 'cart.js': total })

  expect((await validate(repo)).claims).toMatchObject([
    { verdict: 'holds' },
    { verdict: 'changed', evidence: expect.stringContaining('is a guess') },
    { verdict: 'broken' },
  ])
})

test.each([
  'const sum = roundTax(1)',
  'ready && roundTax(1)',
  'roundTax(function () {\n})',
  'items.map(roundTax)',
])('what is left in %j is no definition', async (use) => {
  const done = [
    '`roundTax` in `tax.js` rounds',
    '`roundTax` is used in `cart.js`',
    'See `roundTax`',
  ]
  const files = { 'tax.js': `${define('roundTax')}${use}\n`, 'cart.js': `${use}\n` }
  const repo = await handedOff(files, { done })
  await repo.commit({ 'tax.js': `${use}\n` })

  expect(await verdictsOf(repo)).toEqual(['broken', 'broken', 'broken'])
})

test('a dump or a settings file does not stand in for a definition', async () => {
  const files = {
    'tax.js': define('roundTax'),
    'dump.xml': define('roundTax'),
    'ci.yml': 'roundTax: 1\n',
  }
  const repo = await withText(files, 'See `roundTax`.\n')
  await repo.commit({ 'tax.js': 'let rate\n' })

  expect(await verdictsOf(repo)).toEqual(['broken'])
})

test('a call does not show that a function was added', async () => {
  const repo = await handedOff(
    { 'tax.js': 'roundTax(1)\n' },
    { done: ['Added `roundTax` to `tax.js`'] },
  )

  expect(await onlyClaim(repo)).toMatchObject({
    verdict: 'unchecked',
    evidence: expect.stringContaining('no definition'),
  })
})

test('an ordinary word that a file no longer defines is changed, as a guess', async () => {
  const repo = await withText({ 'a.js': define('parse') }, 'Input goes to `parse`.\n')
  await repo.commit({ 'a.js': define('read', 'return 2') })

  expect(await onlyClaim(repo)).toMatchObject({ verdict: 'changed' })
})

test('a symbol holds at a line that only uncommitted work had, and committed work is not discarded', async () => {
  const repo = await tempRepo()
  const head = await repo.commit({ 'tax.js': 'let rate\n', 'cart.js': 'let cart\n' })
  writeHandoffText(
    repo,
    `# Handoff\n\nHEAD: ${head}\n\n## Uncommitted\n- M cart.js\n\n## Done\n- \`roundTax\` at \`tax.js:4\`\n- Added \`neverThere\` to \`cart.js\`\n`,
  )
  repo.write({ '.git/info/exclude': 'HANDOFF.md\n' })
  await repo.commit({ 'tax.js': `let rate\n\n\n${define('roundTax')}`, 'cart.js': 'let items\n' })

  const [symbol, missing] = (await validate(repo)).claims
  expect(symbol).toMatchObject({ verdict: 'holds', moves: [] })
  expect(missing?.evidence).toBe('`neverThere` is not in `cart.js`.')
})

test('what lies outside a sparse checkout is read from git', async () => {
  const repo = await handedOff(
    { 'app/a.js': 'one()\n', 'lib/tax.js': define('roundTax') + define('dropCents') },
    { done: ['Added `roundTax`', '`roundTax` in `lib/tax.js`', 'Added `dropCents`'] },
  )
  await repo.commit({ 'lib/tax.js': define('roundTax') })
  repo.raw('sparse-checkout', 'set', 'app')

  expect(await verdictsOf(repo)).toEqual(['holds', 'holds', 'broken'])
})

test("a submodule's commit, files and symbols are checked in the submodule", async () => {
  const library = await tempRepo()
  const old = await library.commit({ 'tax.js': define('roundTax') })
  const bumped = await library.commit({ 'vat.js': define('addVat') })
  const repo = await tempRepo()
  repo.raw('-c', 'protocol.file.allow=always', 'submodule', 'add', library.folder, 'vendor/tax')
  await repo.commit()
  const done = [
    '`roundTax` is in `vendor/tax/tax.js`',
    `Bumped \`vendor/tax\` to ${bumped.slice(0, 8)}`,
    'Added `addVat`',
    'See `vendor/tax/vat.js`',
    'Added `neverThere` to `vendor/tax/tax.js`',
  ]
  writeHandoff(repo, { done })
  expect(await verdictsOf(repo)).toEqual(['holds', 'holds', 'holds', 'holds', 'broken'])

  repo.raw('-C', 'vendor/tax', 'checkout', '--quiet', old)
  await repo.commit()
  expect(await verdictsOf(repo)).toEqual(['holds', 'broken', 'broken', 'broken', 'broken'])

  repo.raw('submodule', 'deinit', '--quiet', 'vendor/tax')
  expect(await verdictsOf(repo)).toEqual([
    'unchecked',
    'changed',
    'unchecked',
    'unchecked',
    'unchecked',
  ])
})
