import { cpSync, readFileSync, rmSync, statSync } from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { filesBelow } from '../../../electron/core/system/files'
import { ballast, handoffSaying, HARMS } from '../../support/archive'
import { openCore } from '../../support/core'
import { tempFolder, writeFiles } from '../../support/folders'
import { fullOrSample } from '../../support/sample'

const PLACES_IN_A_FILE = fullOrSample(12, 1)
/** Of every three harms, so that each file and each harm has its turn. */
const SHARE_RUN = fullOrSample(3, 1)

/** All that a user could miss, read from the archive and through a new mirror. */
async function contentOf(core: ReturnType<typeof openCore>) {
  await core.call('mirror.scan', { rebuild: true })
  const read = ({ paths }: { paths: string[] }) =>
    paths.map((file) => readFileSync(file, 'base64')).sort()
  const content: Record<string, unknown> = {
    settings: (await core.call('settings.get', {})).settings,
  }
  for (const { id, isDismissed } of await core.call('sessions.list', {})) {
    const { generations } = await core.call('sessions.get', { id })
    content[id] = [
      isDismissed,
      generations.length,
      read(await core.call('sessions.export', { id, folder: tempFolder() })),
    ]
  }
  for (const { id } of await core.call('handoffs.list', { versions: true }))
    content[id] = read(await core.call('handoffs.export', { id, folder: tempFolder() }))
  return { ...content, fragment: await core.found('fragment') }
}

test(
  'each file of the archive is damaged in turn, and nothing is lost that has an original or a backup',
  { timeout: 1_800_000 },
  async () => {
    const core = openCore()
    const { home, places } = core
    const live = core
      .session({ sessionId: 'live' })
      .prompt('alpaca')
      .raw(ballast(1))
      .prompt('bison')
    live.subagent({ description: 'Look' }, (agent) => agent.reply('caribou')).flush()
    const swept = core.session({ sessionId: 'swept' }).prompt('dingo').bash('npm test').flush()
    core.session({ sessionId: 'forgotten' }).prompt('zanzibar').flush()
    core
      .session({ cwd: path.join(home, 'private') })
      .prompt('quixotic')
      .flush()
    const fragment = { display: 'fragment', project: home, sessionId: 'gone', timestamp: 1e12 }
    writeFiles(home, {
      'private/a': '',
      'code/shop/HANDOFF.md': handoffSaying('emu'),
      '.claude/history.jsonl': `${JSON.stringify(fragment)}\n`,
    })
    await core.scan()
    await core.call('sessions.forget', { id: 'forgotten' })
    await core.call('projects.forget', { path: '~/private' })
    await core.call('endings.dismiss', { id: 'swept', isDismissed: true })
    writeFiles(home, {
      'code/shop/HANDOFF.md': handoffSaying('ferret'),
      '.claude/history.jsonl': '',
    })
    rmSync(swept.path)
    const [backup, saved] = [tempFolder(), tempFolder()]
    await core.call('archive.backUp', { folder: backup })
    const whole = await contentOf(core)
    await core.close()
    expect(Object.keys(whole)).toHaveLength(6)
    cpSync(places.archiveDir, saved, { recursive: true, preserveTimestamps: true })
    const files = filesBelow(saved)
      .filter((name) => statSync(path.join(saved, name)).size > 0)
      .sort()
    expect(files).toHaveLength(8)

    const cases = files.flatMap((name, at) =>
      Object.entries(HARMS).flatMap(([harm, strike], turn) =>
        (at + turn) % 3 < SHARE_RUN
          ? Array.from({ length: harm === 'deletion' ? 1 : PLACES_IN_A_FILE }, () => ({
              name,
              harm,
              strike,
            }))
          : [],
      ),
    )
    const shares = await fc.sample(fc.noBias(fc.integer({ min: 0, max: 999_999 })), {
      seed: 15,
      numRuns: cases.length,
    })
    for (const [at, { name, harm, strike }] of cases.entries()) {
      const label = `${harm} at ${shares[at] / 1e6} of ${name}`
      rmSync(places.dataDir, { recursive: true })
      cpSync(saved, places.archiveDir, { recursive: true, preserveTimestamps: true })
      strike(path.join(places.archiveDir, name), shares[at] / 1e6)

      const restarted = openCore(home)
      await restarted.scan()
      if (name.includes('swept')) await restarted.call('archive.import', { folder: backup })
      const { checks } = await restarted.call('doctor.report', { isThorough: true })

      expect(checks.find((check) => check.name === 'Archive')?.status, label).not.toBe('failed')
      expect(await contentOf(restarted), label).toEqual(whole)
      await restarted.close()
    }
  },
)
