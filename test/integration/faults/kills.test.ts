import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import path from 'node:path'
import { gunzipSync } from 'node:zlib'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { filesHolding } from '../../support/archive'
import { batonJson, runBaton } from '../../support/baton'
import { openCore } from '../../support/core'
import { tempFolder, writeFiles } from '../../support/folders'
import { mirrorContent } from '../../support/mirror-content'
import { tempRepo } from '../../support/repo'
import { fullOrSample } from '../../support/sample'
import { KILLED_CODE } from '../../support/systems'

const DIE_AT = path.resolve(import.meta.dirname, '../../support/die-at.cjs')

const INDEXING_POINTS = fullOrSample(70, 6)
const FORGETTING_POINTS = fullOrSample(30, 2)
const WRITING_POINTS = fullOrSample(30, 4)

const run = (home: string, args: string[], point: number) =>
  runBaton(home, args, {
    env: {
      NODE_OPTIONS: `--require ${JSON.stringify(DIE_AT)}`,
      DIE_AT: String(point),
      BATON_NOW: '2026-03-02T09:00:00Z',
    },
  })

/** `count` points of a command, one from each equal stretch of it, the same on every run. */
async function seededPoints(home: string, args: string[], count: number) {
  const { code, stderr } = await run(home, args, 0)
  expect(code, stderr).toBe(0)
  const max = Number(/points (\d+)/.exec(stderr)![1])
  expect(max).toBeGreaterThanOrEqual(count)
  const endOf = (stretch: number) => Math.floor((stretch * max) / count)
  const points = fc.tuple(
    ...Array.from({ length: count }, (_, at) =>
      fc.integer({ min: endOf(at) + 1, max: endOf(at + 1) }),
    ),
  )
  return (await fc.sample(fc.noBias(points), { seed: 8, numRuns: 1 }))[0]
}

test(
  `killed at ${INDEXING_POINTS} points of indexing and archiving, a restart gives a clean mirror and whole copies`,
  { timeout: 600_000 },
  async () => {
    const { home, places, session } = openCore()
    const sessions = ['alpaca', 'bison', 'caribou'].map((word) =>
      session().prompt(word).bash('ls', word).flush(),
    )
    const transcripts = sessions.map((one) => readFileSync(one.path, 'utf8')).sort()
    writeFiles(home, { 'code/shop/HANDOFF.md': '# Handoff\n\n## Next steps\n- Go on\n' })
    const points = await seededPoints(home, ['scan'], INDEXING_POINTS)
    const clean = mirrorContent(places.mirrorPath)
    expect(clean.messages).toHaveLength(9)

    for (const point of points) {
      rmSync(places.dataDir, { recursive: true })
      expect((await run(home, ['scan'], point)).code, `point ${point}`).toBe(KILLED_CODE)

      const restarted = openCore(home)
      expect((await restarted.scan()).warnings).toEqual([])
      await restarted.close()

      expect(mirrorContent(places.mirrorPath), `point ${point}`).toEqual(clean)
      const copies = readdirSync(places.archiveDir, { recursive: true, encoding: 'utf8' })
        .filter((name) => name.endsWith('.gz'))
        .map((name) => gunzipSync(readFileSync(path.join(places.archiveDir, name))).toString())
      expect(copies.sort(), `point ${point}`).toEqual(transcripts)
    }
  },
)

test(
  `killed at ${WRITING_POINTS} points of writing a handoff, each file is wholly old or wholly new`,
  { timeout: 600_000 },
  async () => {
    const { home, places, session } = openCore()
    const project = path.join(home, 'code/shop')
    await (await tempRepo(project)).commit({ 'a.ts': 'one' })
    session({ startAt: '2026-03-01T09:00Z' }).prompt('Round the taxes').flush()
    const create = (step: string) => [
      'create',
      project,
      '--goal',
      'Round the taxes',
      '--next',
      step,
      '--yes',
    ]
    await batonJson(home, create('Fix the alpaca'))
    const files = [path.join(project, 'HANDOFF.md'), path.join(places.handoffsDir, 'index.md')]
    const contents = () => files.map((file) => readFileSync(file, 'utf8'))
    const [before, saved] = [contents(), tempFolder()]
    cpSync(home, saved, { recursive: true })
    function putBack() {
      rmSync(home, { recursive: true })
      cpSync(saved, home, { recursive: true })
    }
    putBack()
    const points = await seededPoints(home, create('Fix the bison'), WRITING_POINTS)
    const after = contents()
    const outcomes = new Set<boolean>()

    for (const point of points) {
      putBack()
      expect((await run(home, create('Fix the bison'), point)).code, `point ${point}`).toBe(
        KILLED_CODE,
      )

      contents().forEach((text, at) =>
        expect([before[at], after[at]], `point ${point}`).toContain(text),
      )
      outcomes.add(contents()[0] === after[0])
      const restarted = openCore(home)
      expect((await restarted.scan()).warnings).toEqual([])
      expect(await restarted.found('alpaca'), `point ${point}`).toHaveLength(1)
      const recovered = mirrorContent(places.mirrorPath)
      await restarted.call('mirror.scan', { rebuild: true })
      await restarted.close()
      expect(recovered, `point ${point}`).toEqual(mirrorContent(places.mirrorPath))
    }
    expect(outcomes.size, 'points before the write and after it').toBe(2)
  },
)

test(
  `killed at ${FORGETTING_POINTS} points of forgetting, the session is all there or all gone`,
  { timeout: 600_000 },
  async () => {
    const core = openCore()
    const { home, places } = core
    const session = core.session().prompt('zanzibar')
    session.subagent({ description: 'Look' }, (agent) => agent.reply('zanzibar')).flush()
    await core.scan()
    rmSync(places.claudeDir, { recursive: true })
    await core.scan()
    await core.close()
    const saved = tempFolder()
    cpSync(places.dataDir, saved, { recursive: true, preserveTimestamps: true })
    const forget = ['forget', session.sessionId, '--yes']

    for (const point of await seededPoints(home, forget, FORGETTING_POINTS)) {
      rmSync(places.dataDir, { recursive: true })
      cpSync(saved, places.dataDir, { recursive: true, preserveTimestamps: true })
      await run(home, forget, point)

      const restarted = openCore(home)
      const { sessions, warnings } = await restarted.scan()
      await restarted.close()

      const holders = filesHolding(places.dataDir, 'zanzibar')
      const left = sessions === 1 ? holders.filter((file) => file.endsWith('.gz')) : holders
      expect([left.length, warnings], `point ${point}`).toEqual([sessions * 2, []])
    }
  },
)
