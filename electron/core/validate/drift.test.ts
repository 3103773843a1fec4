import { describe, expect, test } from 'vitest'
import { LANGUAGES, versionsIn } from '../../../test/support/languages'
import { tempRepo } from '../../../test/support/repo'
import {
  digest,
  handedOff,
  onlyClaim,
  validate,
  verdictsOf,
  writeHandoff,
  writeHandoffText,
} from '../../../test/support/validation'
import { takeSnapshot } from './snapshot'

describe.each(LANGUAGES)('drift that must be found, in $name', (language) => {
  const { file, symbol, renamedFile, newName, comment } = language
  const versions = versionsIn(language)
  const added = `Added \`${symbol}\` to \`${file}\``
  const line = versions.after.split('\n').findIndex((text) => text.includes(symbol)) + 1

  async function withWork({
    isCommitted = true,
    branch = '',
    content = versions.after,
    item = added,
  } = {}) {
    const repo = await tempRepo()
    await repo.commit({ [file]: versions.before, 'README.md': 'Billing\n' }, 'Start')
    if (branch) repo.raw('checkout', '-b', branch)
    if (isCommitted) await repo.commit({ [file]: content }, 'Spread the retries')
    else repo.write({ [file]: content })
    writeHandoff(repo, { done: [item] })
    return repo
  }

  test('done work that a commit reverted is broken, with the commit and its hunk', async () => {
    const repo = await withWork()
    repo.raw('revert', '--no-edit', 'HEAD')
    const revert = repo.raw('rev-parse', 'HEAD')
    await repo.commit({ 'README.md': `We once had ${symbol}.\n` })

    const { status, base, claims } = await validate(repo)

    expect(status).toBe('drifted')
    expect(base).toMatchObject({ source: 'stated', relation: 'ancestor', commitsSince: 2 })
    expect(claims[0]).toMatchObject({
      verdict: 'broken',
      reclassifiedAs: 'notDone',
      commit: { sha: revert },
    })
    expect(claims[0]?.evidence).toContain(revert.slice(0, 7))
    expect(claims[0]?.hunk?.lines).toContainEqual(expect.stringMatching(`^-.*${symbol}`))
  })

  test('a fix that names only its file, or only its function, is broken by its revert', async () => {
    const repo = await withWork({ content: versions.fixed })
    const sha = repo.raw('rev-parse', '--short', 'HEAD')
    writeHandoff(repo, {
      done: [`Fixed the growth rate in \`${file}\``, 'Fixed `delayFor`', `Faster growth (${sha})`],
    })
    repo.raw('revert', '--no-edit', 'HEAD')

    expect(await verdictsOf(repo)).toEqual(['broken', 'broken', 'broken'])
  })

  test('work deleted in the working tree is broken, though a comment still names it', async () => {
    const repo = await withWork()
    repo.write({ [file]: `${comment} ${symbol} was here\n${versions.before}` })

    expect(await onlyClaim(repo)).toMatchObject({
      verdict: 'broken',
      commit: null,
      evidence: expect.stringContaining('not yet committed'),
    })
  })

  test('a deleted file breaks whatever relies on it, committed or not', async () => {
    const repo = await handedOff(
      { [file]: versions.after },
      { next: [`Extend ${file}`], done: [added], files: [`\`${file}\` — delays`] },
    )
    repo.write({ [file]: null })
    expect(await verdictsOf(repo)).toEqual(['broken', 'broken', 'broken'])

    const sha = await repo.commit()
    expect((await validate(repo)).claims.map(({ commit }) => commit?.sha)).toEqual([sha, sha, sha])
  })

  test('rewritten work is changed, and counts as partial', async () => {
    const repo = await withWork()
    writeHandoff(repo, {
      done: [added, `Jitter at ${file}:${line}`, `Spread the retries in \`${file}\``],
    })
    repo.write({ [file]: versions.rewritten })
    expect(await verdictsOf(repo)).toEqual(['changed', 'changed', 'changed'])

    const sha = await repo.commit()
    expect((await validate(repo)).claims[0]).toMatchObject({
      reclassifiedAs: 'partial',
      commit: { sha },
    })
  })

  test('discarded work is broken, by the list in the header', async () => {
    const repo = await withWork({ isCommitted: false })
    writeHandoff(repo, { done: [added, `Spread the retries in ${file}`] })
    repo.raw('checkout', '--', file)

    const discarded = { verdict: 'broken', evidence: expect.stringContaining('discarded') }
    expect((await validate(repo)).claims).toMatchObject([discarded, discarded])
  })

  test('discarded work that the handoff does not list is broken, by the snapshot', async () => {
    const repo = await withWork({ isCommitted: false, content: versions.fixed })
    writeHandoffText(
      repo,
      `# Notes\n\nCommit: ${repo.raw('rev-parse', 'HEAD')}\n\n## Done\n- Faster growth in ${file}\n`,
    )
    const snapshot = await takeSnapshot(repo.folder, Date.now(), { environment: repo.environment })
    repo.raw('checkout', '--', file)

    const claim = await onlyClaim(repo, snapshot)

    expect(claim).toMatchObject({
      verdict: 'broken',
      evidence: expect.stringContaining('discarded'),
    })
    expect(claim.hunk?.lines).toContainEqual(expect.stringMatching(/^-.*n \* 4/))
  })

  test('stashed work is broken, and the stash is named', async () => {
    const repo = await withWork({ isCommitted: false })
    repo.write({ [renamedFile]: versions.fixed })
    writeHandoff(repo, { done: [added, `Wrote \`${renamedFile}\``, `Wrote \`${symbol}\``] })
    repo.raw('stash', '--include-untracked')

    const stashed = { verdict: 'broken', evidence: expect.stringContaining('stash@{0}') }
    expect((await validate(repo)).claims).toMatchObject([stashed, stashed, stashed])
  })

  test('work on another branch is broken, and the branch is named', async () => {
    const repo = await withWork({ branch: 'feat/jitter' })
    writeHandoff(repo, {
      done: [
        added,
        `Spread the retries in ${file}`,
        `Jitter, in commit ${repo.raw('rev-parse', 'HEAD')}`,
      ],
    })
    repo.raw('branch', 'backup')
    repo.raw('checkout', 'main')

    const { base, claims } = await validate(repo)

    const elsewhere = { verdict: 'broken', evidence: expect.stringContaining('`feat/jitter`') }
    expect(claims).toMatchObject([elsewhere, elsewhere, elsewhere])
    expect(base).toMatchObject({
      relation: 'diverged',
      branchThen: 'feat/jitter',
      branchNow: 'main',
    })
  })

  test('a renamed file is changed, with its new name and line, staged or not', async () => {
    const repo = await handedOff({ [file]: versions.after }, { next: [`Tune \`${file}:${line}\``] })
    repo.write({ [file]: null, [renamedFile]: `${comment} Delays\n\n${versions.after}` })
    const moved = {
      verdict: 'changed',
      moves: [{ from: `${file}:${line}`, to: `${renamedFile}:${line + 2}` }],
    }
    expect(await onlyClaim(repo)).toMatchObject(moved)

    const sha = await repo.commit()
    expect(await onlyClaim(repo)).toMatchObject({
      ...moved,
      commit: { sha },
      evidence: expect.stringContaining(renamedFile),
    })
  })

  test('a symbol that was renamed, or moved to another file, is changed', async () => {
    const repo = await withWork()
    repo.write({ [file]: versions.renamed })
    expect(await onlyClaim(repo)).toMatchObject({
      verdict: 'changed',
      moves: [{ from: symbol, to: newName }],
    })

    repo.write({ [file]: versions.before, [renamedFile]: versions.onlyTheWork })
    expect(await onlyClaim(repo)).toMatchObject({
      verdict: 'changed',
      evidence: expect.stringContaining(renamedFile),
    })
  })

  test('what was said to be removed is broken when it is back', async () => {
    const done = [
      `Removed \`${symbol}\` from \`${file}\``,
      `Deleted ${renamedFile}`,
      `\`${symbol}\` is gone`,
    ]
    const repo = await handedOff({ [file]: versions.before }, { done })
    const sha = await repo.commit({ [file]: versions.after, [renamedFile]: versions.fixed })

    const back = {
      verdict: 'broken',
      commit: { sha },
      evidence: expect.stringContaining('is back'),
    }
    expect((await validate(repo)).claims).toMatchObject([back, back, back])
  })

  test('an open item may be done once its symbol or file has appeared, or gone as it asked', async () => {
    const items = {
      next: [`Add \`${symbol}\` to \`${file}\``],
      notDone: [`Create ${renamedFile}`, 'Delete `old/notes.cfg`'],
    }
    const repo = await handedOff({ [file]: versions.before, 'old/notes.cfg': 'x = 1\n' }, items)
    await repo.commit({ [file]: versions.after, [renamedFile]: versions.fixed, old: null })

    const mayBeDone = {
      verdict: 'changed',
      reclassifiedAs: 'done',
      evidence: expect.stringContaining('may be done'),
    }
    expect((await validate(repo)).claims).toMatchObject([mayBeDone, mayBeDone, mayBeDone])
  })

  test('a half-done item is flagged once its file is worked on', async () => {
    const repo = await handedOff(
      { [file]: versions.before },
      { partial: [`Growth rate in \`${file}\``] },
    )
    await repo.commit({ [file]: versions.fixed })

    expect(await onlyClaim(repo)).toMatchObject({ verdict: 'changed', reclassifiedAs: null })
  })

  test('a base that is gone is reported, and claims are judged by content', async () => {
    const repo = await handedOff({ [file]: versions.before }, {})
    writeHandoffText(
      repo,
      digest({ done: [`Added \`delayFor\` to \`${file}\``, added] }, { head: 'abc1234 Lost' }),
    )

    const { base, notes, claims } = await validate(repo)

    expect(base).toMatchObject({
      commit: 'abc1234',
      source: 'stated',
      relation: 'missing',
      commitsSince: null,
    })
    expect(notes.join()).toContain('`abc1234` is gone')
    expect(claims).toMatchObject([{ verdict: 'holds' }, { verdict: 'broken' }])
  })
})

const manifest = (scripts: object) => JSON.stringify({ name: 'api', scripts }, null, 2)

test('a package script or make target that is gone breaks its item, and a renamed one changes it', async () => {
  const repo = await handedOff(
    {
      'package.json': manifest({
        'db:seed': 'node seed.js',
        e2e: 'playwright test',
        lint: 'eslint',
      }),
      Makefile: 'deploy: all\n\t./deploy.sh\nall:\n\tcc a.c\n',
    },
    {
      next: [
        'Run `npm run db:seed`',
        'Then pnpm e2e should pass',
        'Ship with `make deploy`',
        'Keep `yarn lint` green',
      ],
    },
  )
  await repo.commit({
    'package.json': manifest({ 'test:e2e': 'playwright test', lint: 'eslint .' }),
    Makefile: 'all:\n\tcc a.c\n',
  })

  expect(await verdictsOf(repo)).toEqual(['broken', 'changed', 'broken', 'holds'])
})

test('a dependency that was added is gone, and one that was removed is back', async () => {
  const needing = (...names: string[]) =>
    JSON.stringify(
      { dependencies: Object.fromEntries(names.map((name) => [name, '1.0.0'])) },
      null,
      2,
    )
  const repo = await handedOff(
    { 'package.json': needing('@scope/zip', 'marked'), 'package-lock.json': needing('@scope/zip') },
    { done: ['Added `@scope/zip`', 'Removed `file-saver` from package.json', 'Added `marked`'] },
  )
  await repo.commit({ 'package.json': needing('file-saver', 'marked') })

  expect(await verdictsOf(repo)).toEqual(['broken', 'broken', 'holds'])
})

test('a deleted branch breaks its item only if its work never arrived', async () => {
  const repo = await tempRepo()
  await repo.commit({ 'a.py': 'x = 1\n' })
  for (const name of ['lost', 'squashed', 'kept']) {
    repo.raw('checkout', '-b', `spike/${name}`, 'main')
    await repo.commit({ [`${name}.py`]: `${name} = True\n` })
  }
  repo.raw('checkout', 'main')
  writeHandoff(repo, {
    next: ['Continue on `spike/lost`', 'Compare with branch spike/squashed', 'Merge `spike/kept`'],
  })
  repo.raw('merge', '--squash', 'spike/squashed')
  await repo.commit()
  repo.raw('branch', '-D', 'spike/lost', 'spike/squashed')

  expect(await verdictsOf(repo)).toEqual(['broken', 'holds', 'holds'])
})

test('a new value for a constant changes the items that state the old one', async () => {
  const repo = await handedOff(
    { 'src/limits.rs': 'pub const MAX_RETRIES: u32 = 5;\n' },
    {
      done: ['Set `MAX_RETRIES` to 5'],
      files: ['`src/limits.rs` has `MAX_RETRIES`'],
      decisions: ['`MAX_RETRIES = 5`, as agreed'],
    },
  )
  await repo.commit({ 'src/limits.rs': 'pub const MAX_RETRIES: u32 = 50;\n' })

  expect(await verdictsOf(repo)).toEqual(['changed', 'holds', 'changed'])
})

test('a definition that is deleted is broken, though its callers remain', async () => {
  const caller = 'export const wait = (n) => sleep(withJitter(n))\n'
  const spec = "import { withJitter } from './wait'\n"
  const repo = await handedOff(
    { 'wait.js': `${caller}function withJitter(n) {\n  return n\n}\n`, 'wait.test.js': spec },
    { done: ['Added `withJitter`'] },
  )
  await repo.commit({ 'wait.js': caller })

  expect(await verdictsOf(repo)).toEqual(['broken'])
})

test('a file is followed through a rename and a later rewrite', async () => {
  const repo = await handedOff({ 'lib/a.rb': 'one = 1\ntwo = 2\n' }, { files: ['`lib/a.rb`'] })
  await repo.commit({ 'lib/a.rb': null, 'app/b.rb': 'one = 1\ntwo = 2\n' })
  await repo.commit({ 'app/b.rb': 'three = 3\n' })

  expect(await onlyClaim(repo)).toMatchObject({ verdict: 'changed', moves: [{ to: 'app/b.rb' }] })
})

test('a folder that is moved is changed, and one that is deleted is broken', async () => {
  const repo = await handedOff(
    { 'src/jobs/a.ts': 'one()\n', 'src/old/b.ts': 'two()\n' },
    { files: ['`src/jobs/`', '`src/old`'] },
  )
  await repo.commit({ src: null, 'workers/a.ts': 'one()\n' })

  expect((await validate(repo)).claims).toMatchObject([
    { verdict: 'changed', moves: [{ to: 'workers/' }] },
    { verdict: 'broken' },
  ])
})

test('a revert that also sweeps the handoff into its commit is still found', async () => {
  const repo = await tempRepo()
  await repo.commit({ 'src/a.ts': 'export function withJitter() {}\n', 'src/b.ts': 'two()\n' })
  writeHandoff(
    repo,
    { done: ['Added `withJitter` to `src/a.ts`', 'Signature check in `src/b.ts`'] },
    { isTracked: true },
  )
  await repo.commit({ 'src/a.ts': 'one()\n', 'src/b.ts': null })

  expect(await verdictsOf(repo)).toEqual(['broken', 'broken'])
})
