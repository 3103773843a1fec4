import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { openCore } from '../support/core'
import { type Repo, tempRepo } from '../support/repo'

import { digest } from '../support/validation'
import { alternate, report, timeMs } from './support/measure'

const FILES = 20_000
const COMMITS = 500
const FILES_PER_COMMIT = 4
const ROUNDS = 11

const fileOf = (index: number) => `packages/p${index % 40}/src/m${index % 500}/file${index}.ts`
const symbolOf = (index: number, part: number) => `computePart${part}Of${index}`
/** The files that the commits edit, scattered over the tree. */
const editedFile = (edit: number) => (edit * 7919) % FILES

function sourceOf(index: number, { edit = 0, parts = 8 } = {}) {
  return Array.from({ length: parts }, (_, part) =>
    [
      `export function ${symbolOf(index, part)}(input: number): number {`,
      `  const scaled = input * ${part === 0 ? edit : part}`,
      `  const shifted = scaled + offsetFor('part ${part} of ${index}')`,
      '  return Math.round(shifted)',
      '}\n',
    ].join('\n'),
  ).join('\n')
}

/** Half of the cited files are edited later. Among those, three lose the cited symbol and two are deleted. */
const citedFile = (claim: number) => (claim % 2 === 0 ? editedFile(claim * 30 + 1) : claim)
const LOSING = [0, 10, 20].map(citedFile)
const DELETED = [2, 12].map(citedFile)

function importHistory(repo: Repo) {
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`
  const write = (index: number, text: string) => `M 100644 inline ${fileOf(index)}\n${data(text)}`
  const commit = (number: number, changes: string[]) =>
    `commit refs/heads/main\ncommitter dev <dev@example.com> ${1_767_600_000 + number} +0000\n${data(`Change ${number}`)}${changes.join('')}`
  const change = (edit: number) => {
    const index = editedFile(edit)
    if (DELETED.includes(index)) return `D ${fileOf(index)}\n`
    return write(index, sourceOf(index, { edit, parts: LOSING.includes(index) ? 7 : 8 }))
  }
  const input = [
    commit(
      0,
      Array.from({ length: FILES }, (_, index) => write(index, sourceOf(index))),
    ),
    ...Array.from({ length: COMMITS }, (_, number) =>
      commit(
        number + 1,
        Array.from({ length: FILES_PER_COMMIT }, (_, at) =>
          change(number * FILES_PER_COMMIT + at + 1),
        ),
      ),
    ),
  ].join('')
  execFileSync('git', ['fast-import', '--quiet'], {
    cwd: repo.folder,
    env: repo.environment,
    input,
  })
  repo.raw('reset', '--hard')
}

function claimOf(claim: number, base: string) {
  const [file, symbol] = [fileOf(citedFile(claim)), symbolOf(citedFile(claim), 7)]
  if (claim === 49) return `Started in ${base.slice(0, 7)}`
  const kinds = [
    `Added \`${symbol}\` to \`${file}\``,
    `Added \`${symbol}\` to \`${file}\``,
    `Rounding at \`${file}:20\``,
    `Wrote \`${symbol}\``,
    `Tidied ${file}`,
  ]
  return kinds[claim % kinds.length]!
}

test('50 claims in a repository of 20,000 files, 500 commits on', async () => {
  const repo = await tempRepo()
  importHistory(repo)
  const base = repo.raw('rev-parse', `HEAD~${COMMITS}`)
  repo.write({
    'HANDOFF.md': digest(
      { done: Array.from({ length: 50 }, (_, claim) => claimOf(claim, base)) },
      { head: base },
    ),
  })
  const core = openCore()
  // A file is never answered from the cache.
  const validate = () => core.call('validation.get', { target: { file: repo.path('HANDOFF.md') } })
  const floor = () => [repo.raw('status'), repo.raw('diff', '--stat', base)]

  floor()
  expect(await validate()).toMatchObject({
    counts: { holds: 45, broken: 5 },
    base: { commitsSince: COMMITS },
  })

  const ms = await alternate({ git: () => timeMs(floor), baton: () => timeMs(validate) }, ROUNDS)
  report('Validation ÷ (git status + git diff --stat)', ms.baton, ms.git, 'ms', 3)
})
