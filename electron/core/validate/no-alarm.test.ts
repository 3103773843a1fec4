import { chmodSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { LANGUAGES, versionsIn } from '../../../test/support/languages'
import { tempRepo } from '../../../test/support/repo'
import {
  handedOff,
  onlyClaim,
  validate,
  verdictsOf,
  writeHandoff,
  writeHandoffText,
} from '../../../test/support/validation'

describe.each(LANGUAGES)('changes that must raise no alarm, in $name', (language) => {
  const { file, symbol, renamedFile, comment } = language
  const versions = versionsIn(language)
  const line = versions.after.split('\n').findIndex((text) => text.includes(symbol)) + 1
  const done = [
    `Added \`${symbol}\` to \`${file}\``,
    `Jitter at \`${file}:${line}\``,
    `Spread the retries in ${file}`,
  ]
  const allHold = { broken: 0, changed: 0, holds: done.length, unchecked: 0 }

  async function withWork({ isCommitted = true, branch = '' } = {}) {
    const repo = await tempRepo()
    await repo.commit({ [file]: versions.before }, 'Start')
    if (branch) repo.raw('checkout', '-b', branch)
    if (isCommitted) await repo.commit({ [file]: versions.after }, 'Spread the retries')
    else repo.write({ [file]: versions.after })
    writeHandoff(repo, { done })
    return repo
  }

  test('unrelated commits, and changes elsewhere in a cited file', async () => {
    const repo = await withWork()
    expect(await validate(repo)).toMatchObject({
      status: 'current',
      counts: allHold,
      changedFiles: [],
    })

    await repo.commit({ 'docs/notes.md': 'Hello\n' })
    await repo.commit({ [file]: versions.editedElsewhere })
    expect(await validate(repo)).toMatchObject({
      status: 'moved-on',
      counts: allHold,
      changedFiles: [file, 'docs/notes.md'].sort(),
    })
  })

  test('uncommitted work that is still there, or has since been committed', async () => {
    const repo = await withWork({ isCommitted: false })
    expect(await validate(repo)).toMatchObject({ status: 'current', counts: allHold })

    await repo.commit()
    expect(await validate(repo)).toMatchObject({ status: 'moved-on', counts: allHold })

    await repo.commit({ [file]: versions.editedElsewhere })
    expect(await validate(repo)).toMatchObject({ status: 'moved-on', counts: allHold })
  })

  test('an uncommitted rewrite that the handoff reports, but does not list', async () => {
    const repo = await withWork()
    repo.write({ [file]: versions.rewritten })
    writeHandoffText(
      repo,
      `# Notes\n\nCommit: ${repo.raw('rev-parse', 'HEAD')}\n\n## Done\n- Rewrote \`${symbol}\` in ${file}\n`,
    )
    expect(await validate(repo)).toMatchObject({ status: 'current', counts: { holds: 1 } })

    await repo.commit({}, { at: Date.now() })
    expect(await validate(repo)).toMatchObject({ status: 'moved-on', counts: { holds: 1 } })
  })

  test.each(['rebase', 'squash'])('a %s with the same content', async (way) => {
    const repo = await withWork({ branch: 'feat/jitter' })
    writeHandoff(repo, {
      done: [
        ...done,
        `Committed as ${repo.raw('rev-parse', '--short', 'HEAD')} on \`feat/jitter\``,
      ],
    })
    repo.raw('checkout', 'main')
    await repo.commit({ 'README.md': 'Billing\n' })
    if (way === 'rebase') repo.raw('rebase', 'main', 'feat/jitter')
    else {
      repo.raw('merge', '--squash', 'feat/jitter')
      await repo.commit({}, 'Retries (#12)')
      repo.raw('branch', '-D', 'feat/jitter')
    }
    const quiet = { status: 'moved-on', counts: { ...allHold, holds: done.length + 1 } }
    expect(await validate(repo)).toMatchObject({ ...quiet, base: { relation: 'diverged' } })

    repo.raw('reflog', 'expire', '--expire=now', '--all')
    repo.raw('gc', '--quiet', '--prune=now')
    expect(await validate(repo)).toMatchObject({
      status: 'moved-on',
      counts: { broken: 0, changed: 0 },
      base: { relation: 'missing' },
    })
  })

  test('lines that only moved, with new line ends, mode and whitespace', async () => {
    const repo = await withWork()
    const reformatted = versions.after
      .replace(/^\s+/gm, (indent) => indent + indent.replaceAll('\n', ''))
      .replaceAll(' * ', '*')
    repo.write({ [file]: `${comment} Licence\n\n\n${reformatted}`.replaceAll('\n', '\r\n') })
    chmodSync(repo.path(file), 0o755)

    const { counts, claims } = await validate(repo)

    expect(counts).toEqual(allHold)
    expect(claims[1]?.moves).toEqual([{ from: `${file}:${line}`, to: `${file}:${line + 3}` }])
  })

  test('what is said to be removed, or is still to be created, is absent', async () => {
    const repo = await tempRepo()
    await repo.commit({ [file]: versions.after, 'legacy/cron.sh': 'run\n' })
    await repo.commit({ [file]: versions.before, legacy: null })
    writeHandoff(repo, {
      next: [`Create \`${renamedFile}\``],
      done: [
        'Deleted `legacy/cron.sh`',
        `Removed \`${symbol}\` from \`${file}\``,
        `Removed the dead code in \`${file}\``,
      ],
      notDone: [`Add \`${symbol}\``],
    })

    expect(await verdictsOf(repo)).toEqual(['holds', 'holds', 'holds', 'holds', 'holds'])
  })

  test('names under failed approaches, or beside the choice that was made', async () => {
    const items = {
      decisions: [`\`delayFor\` instead of \`${symbol}\``],
      failed: [`Tried \`${symbol}\` in \`${renamedFile}\``],
    }
    const repo = await handedOff(
      { [file]: versions.before, [renamedFile]: versions.onlyTheWork },
      items,
    )
    await repo.commit({ [renamedFile]: null })

    expect(await verdictsOf(repo)).toEqual(['holds', 'unchecked'])
  })

  test('a bare name, and paths from a subpackage, another machine or Windows', async () => {
    const spellings = [
      `${file.split('/').at(-1)}:${line}`,
      file,
      `./packages/core/${file}`,
      `/Users/ana/work/shop/packages/core/${file}`,
      `C:\\Users\\ana\\shop\\packages\\core\\${file.replaceAll('/', '\\')}`,
      `packages/.../${file.split('/').at(-1)}`,
    ]
    const repo = await handedOff(
      { [`packages/core/${file}`]: versions.after },
      { done: spellings.map((path) => `Jitter in \`${path}\``) },
    )
    expect(await verdictsOf(repo)).toEqual(spellings.map(() => 'holds'))

    await repo.commit({ packages: null })
    expect(await verdictsOf(repo)).toEqual(spellings.map(() => 'broken'))
  })
})

test('words that only look like paths, symbols or commits', async () => {
  const done = [
    'Added `POST /api/webhooks/retry` and the route `/v1/users/:id.json`',
    'Added `application/json`, `text/html` and `image/svg+xml`',
    'Added `vercel/next.js` and `@scope/pkg`, after facebook/react#123',
    'Added Node.js 20.11.1, `v2.0.0-rc.1` and read/write access',
    'Added the colours `#ff00aa` and `#1b1b1fcc`',
    'Created run 18273645091, id `deadbeef12` and 550e8400-e29b-41d4-a716-446655440000',
    'Added https://example.com/src/app.js and `example.com/src/app.js`',
    'Added TypeScript, GitHub and OAuth support, and/or CI/CD',
    'Created `/etc/nginx/src/a.ts` and `~/.config/src/a.ts`',
  ]
  const repo = await handedOff({ 'src/a.ts': 'one()\n', 'api/b.ts': 'two()\n' }, { done })
  await repo.commit({ 'src/a.ts': null, 'src/c.ts': 'three()\n' })

  expect(await verdictsOf(repo)).toEqual(done.map(() => 'unchecked'))
})

test('ignored files, on disk or not', async () => {
  const done = [
    'Created `config/local.json`',
    'Created `config/secret.json`',
    'Built `dist/app.js`',
  ]
  const files = {
    '.gitignore': 'config/local.json\nconfig/secret.json\ndist\n',
    'config/base.json': '{}',
    'config/local.json': '{}',
  }

  expect(await verdictsOf(await handedOff(files, { done }))).toEqual([
    'holds',
    'unchecked',
    'unchecked',
  ])
})

test('a name that several files share is not guessed at', async () => {
  const repo = await handedOff(
    { 'a/index.ts': 'one()\n', 'b/index.ts': 'two()\n' },
    { done: ['Exports in `index.ts`'] },
  )
  await repo.commit({ a: null })

  expect(await onlyClaim(repo)).toMatchObject({
    verdict: 'unchecked',
    evidence: expect.stringContaining('any of 2'),
  })
})

test('code that a formatter has wrapped and quoted differently', async () => {
  const before =
    "export function sign(body, key) {\n  const mac = hmac('sha256', key, body)\n  return equal(mac, header('x-signature'))\n}\n"
  const after =
    'export function sign(\n  body,\n  key,\n) {\n  const mac = hmac(\n    "sha256",\n    key,\n    body,\n  );\n  return equal(\n    mac,\n    header("x-signature"),\n  );\n}\n'
  const repo = await handedOff(
    { 'src/sign.js': before },
    { done: ['Added `sign()`', 'The digest, src/sign.js:2', 'Signing in `src/sign.js`'] },
  )
  await repo.commit({ 'src/sign.js': after })

  expect(await verdictsOf(repo)).toEqual(['holds', 'holds', 'holds'])
})

test("one item's revert does not break another that cites the same file", async () => {
  const repo = await tempRepo()
  await repo.commit({ 'cart.py': 'total = 0\n' })
  await repo.commit({ 'cart.py': 'total = 0\ntotal = round(total)\n' }, 'Round the total')
  await repo.commit(
    { 'cart.py': 'total = 0\ntotal = round(total)\ncoupon = load()\n' },
    'Load coupons',
  )
  writeHandoff(repo, { done: ['Rounding in `cart.py`', 'Coupons in `cart.py`'] })
  repo.raw('revert', '--no-edit', 'HEAD')

  expect(await verdictsOf(repo)).toEqual(['holds', 'broken'])
})

test('a dependency that gets a newer version, and advice about a library that is no longer used', async () => {
  const repo = await handedOff(
    {
      'Cargo.toml': 'serde_json = "1.0"\n',
      'src/main.rs': 'fn main() {\n    spawn_blocking(run);\n}\n',
    },
    {
      done: ['Added `serde_json` to Cargo.toml'],
      decisions: ['`spawn_blocking` is right for file work'],
    },
  )
  await repo.commit({
    'Cargo.toml': 'serde_json = "1.1"\n',
    'src/main.rs': 'fn main() {\n    run();\n}\n',
  })

  expect(await verdictsOf(repo)).toEqual(['holds', 'unchecked'])
})

test('an edit that later work undoes in passing does not break the class that it was in', async () => {
  const config = (...rules: string[]) =>
    `class SecurityConfig {\n${['csrf()', 'cors()', 'jwt()', ...rules].map((rule) => `  http.${rule};\n`).join('')}}\n`
  const repo = await tempRepo()
  await repo.commit({ 'Config.java': config() })
  await repo.commit({ 'Config.java': config('denyInternal()') })
  writeHandoff(repo, { done: ['Auth is complete, with `SecurityConfig`'] })
  await repo.commit({ 'Config.java': config('apiKeys()') })

  expect(await verdictsOf(repo)).toEqual(['holds'])
})

test('an old name in a rename or a replacement', async () => {
  const done = [
    'Renamed `src/old.ts` to `src/new.ts`',
    'Replaced `legacyFetch` with `fetchJson`',
    'Moved `fetchJson` from `src/old.ts` to `src/new.ts`',
  ]
  const repo = await tempRepo()
  await repo.commit({ 'src/old.ts': 'function legacyFetch() {}\n' })
  repo.write({ 'src/old.ts': null, 'src/new.ts': 'function fetchJson() {}\n' })
  writeHandoff(repo, { done }, { isTracked: true })
  await repo.commit()

  expect(await verdictsOf(repo)).toEqual(['holds', 'holds', 'holds'])
})
