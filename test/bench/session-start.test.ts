// `npm run bench -- --size-mb 1000 session-start` measures it at the size of its target.
import { spawnSync } from 'node:child_process'
import { utimesSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { UNUSED_PID, writeRegistryEntry } from '../../electron/core/demo/registry-writer'
import { TranscriptWriter } from '../../electron/core/demo/transcript-writer'
import { shellQuote } from '../../electron/core/system/programs'
import { BATON } from '../../scripts/tools/programs'
import { batonJson } from '../support/baton'
import { environmentFor } from '../support/environment'
import { tempRepo } from '../support/repo'
import { homeOn, mainCorpus, scannedHome } from './support/corpus'
import { writeTurn } from './support/make-corpus'
import { median, report } from './support/measure'
import { createWords } from './support/words'

const ROUNDS = 15
const TARGET = 6
const HOUR_MS = 3_600_000

/** The most that a notice can take: a handoff that has drifted, and after it a killed session. */
async function projectInNeed(home: string) {
  const repo = await tempRepo(path.join(home, 'project-in-need'))
  await repo.commit({ 'src/a.ts': 'one' })
  const written = new Date(Date.now() - 3 * HOUR_MS)
  repo.write({ 'HANDOFF.md': '# Handoff\n\n## Next steps\n- Finish `src/a.ts`\n' })
  utimesSync(repo.path('HANDOFF.md'), written, written)
  repo.write({ '.gitignore': 'HANDOFF.md\n' })
  await repo.commit({ 'src/a.ts': 'two' }, { at: Date.now() - 2 * HOUR_MS })

  const claudeDir = path.join(home, '.claude')
  const [session, words] = [new TranscriptWriter({ claudeDir, cwd: repo.folder }), createWords(3)]
  for (let turn = 0; turn < 30; turn++) writeTurn(session, words)
  const { sessionId } = session.prompt('Run the tests').bash('npm test').flush()
  writeRegistryEntry(claudeDir, { pid: UNUSED_PID, sessionId, cwd: repo.folder, status: 'busy' })
  return repo.folder
}

/** The shell's `times` counts the programs that the hook starts, too. */
function usageOf(args: string[], home: string, input = '') {
  const line = `${shellQuote([process.execPath, ...args])} && times >&2`
  const startMs = performance.now()
  const { status, stdout, stderr } = spawnSync('/bin/bash', ['-c', line], {
    env: environmentFor(home),
    input,
    encoding: 'utf8',
  })
  const wallMs = performance.now() - startMs
  expect(status, stderr).toBe(0)
  const [user, system] = [...stderr.matchAll(/0m([\d.]+)s/g)].slice(2).map(([, s]) => Number(s))
  return { wallMs, cpuMs: (user + system) * 1000, stdout }
}

function measure(name: string, home: string, cwd: string, expected: RegExp) {
  const input = JSON.stringify({ session_id: 'new', cwd, source: 'startup' })
  const runs = Array.from({ length: ROUNDS }, () => ({
    floor: usageOf(['-e', '0'], home),
    hook: usageOf([BATON, 'hook', 'SessionStart'], home, input),
  }))
  for (const { hook } of runs) expect(hook.stdout).toMatch(expected)
  for (const [unit, label] of [
    ['wallMs', 'time'],
    ['cpuMs', 'CPU'],
  ] as const) {
    const of = (side: 'hook' | 'floor') => median(runs.map((run) => run[side][unit]))
    report(`SessionStart ${label}, ${name} ÷ node`, of('hook'), of('floor'), 'ms', TARGET)
  }
}

test('SessionStart, beside a bare Node', async () => {
  const both = /needs recovery[^]*may have drifted/
  const unscanned = homeOn(await mainCorpus())
  measure('never scanned', unscanned, await projectInNeed(unscanned), both)

  const home = await scannedHome()
  const project = await projectInNeed(home)
  await batonJson(home, ['scan'])
  measure('both offers', home, project, both)
  measure('nothing to say', home, path.join((await mainCorpus()).home, 'code/project-0'), /^$/)
})
