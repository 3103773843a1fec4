import { spawnSync } from 'node:child_process'
import { mkdtempSync, utimesSync } from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { UNUSED_PID, writeRegistryEntry } from '../../electron/core/demo/registry-writer'
import { TranscriptWriter } from '../../electron/core/demo/transcript-writer'
import { BATON } from '../../scripts/tools/programs'
import { batonJson, startServe } from '../support/baton'
import { eventually } from '../support/core'
import { environmentFor } from '../support/environment'
import { projectCountingGit } from '../support/git-starts'
import { tempRepo } from '../support/repo'
import { homeOn, mainCorpus, scannedHome } from './support/corpus'
import { writeTurn } from './support/make-corpus'
import { median, report } from './support/measure'
import { untilQuiet } from './support/processes'
import { createWords } from './support/words'

const HOUR_MS = 3_600_000

/** The most that a notice can take: a handoff that has drifted, and after it a killed session. */
async function projectInNeed(home: string) {
  const repo = await tempRepo(mkdtempSync(path.join(home, 'project-in-need-')))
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

interface Command {
  name: string
  args: string[]
  input?: string
  prints: RegExp
}

const sessionStart = (name: string, cwd: string, prints: RegExp): Command => ({
  name: `SessionStart, ${name}`,
  args: ['hook', 'SessionStart'],
  input: JSON.stringify({ session_id: 'new', cwd, source: 'startup' }),
  prints,
})

const BOTH_OFFERS = /needs recovery[^]*may have drifted/
const command = (line: string, prints: RegExp): Command => ({
  name: line,
  args: line.split(' '),
  prints,
})

async function commandsIn(home: string): Promise<Command[]> {
  const project = await projectInNeed(home)
  await batonJson(home, ['scan'])
  const quietProject = path.join((await mainCorpus()).home, 'code/project-0')
  return [
    command('search error', /error/),
    command('sessions', /project-/),
    command('sessions --limit 20', /project-/),
    command('status', /project-in-need/),
    sessionStart('nothing to say', quietProject, /^$/),
    sessionStart('both offers', project, BOTH_OFFERS),
  ]
}

function run(home: string, args: string[], input = '') {
  const options = {
    env: environmentFor(home),
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  } as const
  const startMs = performance.now()
  const { status, stdout, stderr } = spawnSync(process.execPath, args, options)
  expect(status, stderr).toBe(0)
  return { ms: performance.now() - startMs, stdout, stderr }
}

function measure(
  home: string,
  { name, args, input, prints }: Command,
  where: string,
  target: number,
) {
  const runs = Array.from({ length: 7 }, () => ({
    floor: run(home, ['-e', '0']),
    baton: run(home, [BATON, ...args], input),
  }))
  for (const { baton } of runs) expect(baton.stdout).toMatch(prints)
  const ms = (side: 'baton' | 'floor') => median(runs.map((one) => one[side].ms))
  report(`${name}, ${where} ÷ node`, ms('baton'), ms('floor'), 'ms', target)
}

test('commands, beside a bare Node', async () => {
  const home = await scannedHome()
  const commands = await commandsIn(home)
  if ((await mainCorpus()).isLarge)
    console.log('not run: with nothing running, the target is at 500 MB')
  else for (const one of commands) measure(home, one, 'alone', 3)

  const service = await startServe(home)
  onTestFinished(async () => void (await service.stop()))
  await untilQuiet(service.child.pid!)
  const printCoreUse = path.join(import.meta.dirname, '../support/print-core-use.cjs')
  for (const one of commands) {
    const { args, input } = one
    await eventually(() =>
      expect(run(home, ['-r', printCoreUse, BATON, ...args], input).stderr).toContain('no core'),
    )
    measure(home, one, 'served', 2)
  }
})

test('SessionStart in a home that was never scanned', async () => {
  const home = homeOn(await mainCorpus())
  measure(home, sessionStart('both offers', await projectInNeed(home), BOTH_OFFERS), 'unscanned', 6)
})

test('starts of git', async () => {
  const { baton } = await projectCountingGit()
  const created = await baton('create', '--yes', '--next', 'Run `npm test`')
  report('Starts of git for create', created.starts.length, 1, 'starts', 12)
  report('Starts of git for resume', (await baton('resume')).starts.length, 1, 'starts', 8)
})
