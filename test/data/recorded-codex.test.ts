// Recordings of the real Codex. Each expectation is the answer in that recording's truth.json.
import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { openCore } from '../support/core'
import { environmentFor } from '../support/environment'
import { tempFolder, writeFiles } from '../support/folders'
import { sharedPath } from '../support/shared-data'

const RECORDINGS = sharedPath('data', 'recorded-codex')
const NOW_MS = Date.parse('2026-12-29T15:30Z')

/** The home is longer than the recorded one, so the offsets that rollouts name are wrong too. */
async function restored(name: string) {
  const recording = path.join(RECORDINGS, name)
  const core = openCore(tempFolder(), () => NOW_MS)
  const truth = JSON.parse(readFileSync(path.join(recording, 'truth.json'), 'utf8'))
  const cwd = truth.cwd.replace('/home/dev', core.home)
  const git = (...args: string[]) => execFileSync('git', args, { env: environmentFor(core.home) })
  git('clone', '-qb', 'main', path.join(recording, 'repo.bundle'), cwd)
  git('-C', cwd, 'apply', '--allow-empty', path.join(recording, 'worktree.patch'))
  for (const file of readdirSync(path.join(recording, 'codex'), {
    recursive: true,
    encoding: 'utf8',
  })) {
    const source = path.join(recording, 'codex', file)
    if (!statSync(source).isFile()) continue
    const text = readFileSync(source, 'utf8').replaceAll('/home/dev', core.home)
    writeFiles(core.places.agentDirs.codex, { [file]: text })
  }
  expect((await core.scan()).warnings).toEqual([])
  const request = { id: truth.sessionId }
  const { checks } = await core.call('doctor.report', {})
  expect(checks.find((check) => check.name === 'Formats')).toMatchObject({ status: 'ok' })
  const recovery = await core.call('recovery.get', request)
  return { core, request, recovery, ...(await core.call('sessions.get', request)) }
}

const has = (text: string) => expect.stringContaining(text)
const applied = (...files: string[]) =>
  files.map((file) => ({ path: file, verdict: 'uncommitted' }))

test.each<[string, object, object?]>([
  [
    'async-and-subagent',
    { goal: has('Audit invoices'), prompt: has('EUR'), edits: applied('src/sub.js') },
  ],
  ['forked', { prompt: has('Do not add dependencies') }],
  [
    'goal',
    { goal: has('Convert the shop'), instructions: [has('never edit package.json')] },
    { title: has('Convert the shop') },
  ],
  ['killed-after-async-message', { ending: 'cut-off' }, { needsRecovery: true }],
  ['killed-idle', { ending: 'killed-idle' }, { needsRecovery: true }],
  [
    'killed-mid-command',
    { runningCommand: 'sleep 25; echo slowdone' },
    { endingLabel: has('during sleep 25') },
  ],
  ['limit-then-shell', { ending: 'usage-limit' }, { needsRecovery: true }],
  [
    'own-note-as-instruction',
    {
      goal: has('Add shipping'),
      instructions: [],
      edits: [{}, { path: 'src/migrate.js', verdict: 'reverted' }],
    },
  ],
  ['plan', { prompt: has('Add a refunds table') }],
  [
    'reverted',
    {
      prompt: expect.stringMatching(/Add a wishlist/),
      instructions: [has('Never change the database schema')],
      edits: applied('src/wish.js'),
    },
  ],
  [
    'script-items',
    {
      lastFailure: { command: has('exit 3') },
      edits: applied('src/cart.js', 'src/tax.js', 'src/gen-a.js', 'src/gen-b.js'),
    },
  ],
  [
    'tui-killed-daemon-goes-on',
    { ending: 'finished', edits: applied('src/ship.js', 'src/after.js') },
  ],
  ['usage-limit', { ending: 'usage-limit' }, { endingLabel: has('resets') }],
])('%s', async (name, recovery, session = {}) => {
  expect(await restored(name)).toMatchObject({ recovery, session })
})

test.each(['forked', 'reverted'])('%s is exported with its base', async (name) => {
  const { core, request } = await restored(name)

  expect(
    (await core.call('sessions.export', { ...request, folder: tempFolder() })).paths,
  ).toHaveLength(2)
})

test('a subagent opens with its own task, and a goal leaves no stray result', async () => {
  const { core, request, subagents } = await restored('async-and-subagent')
  const { items } = await core.call('sessions.conversation', {
    ...request,
    subagent: subagents[0].id,
  })
  expect(items).toMatchObject([{ topic: 'brief' }, { tool: 'exec' }, { kind: 'reply' }])

  const goal = await restored('goal')
  expect((await goal.core.call('sessions.conversation', goal.request)).items).toMatchObject([
    { kind: 'prompt' },
    { tool: 'exec' },
    { kind: 'reply' },
  ])
})
