import { readFileSync, statSync } from 'node:fs'
import { expect, test } from 'vitest'
import { createCore } from '../../electron/core'
import { createLog } from '../../electron/core/system/log'
import { placesUnder } from '../../electron/core/system/places'
import { tempFolder } from '../support/folders'
import { sessionAtWork } from '../support/recovery'
import { median, report, timeMs } from './support/measure'

const fileOf = (index: number) => `module-${index % 40}/file-${index}.js`
const sourceOf = (index: number) =>
  Array.from(
    { length: 250 },
    (_, line) => `export const value${line} = compute(${index}, 'option ${line}')\n`,
  ).join('')

test.each([100, 1000])('recovering a session of %i turns', async (turns) => {
  const places = placesUnder(tempFolder())
  const files = Object.fromEntries(
    Array.from({ length: 2000 }, (_, at) => [fileOf(at), sourceOf(at)]),
  )
  const { repo, session, edit, read, commit } = await sessionAtWork(files, places.claudeDir)
  for (let turn = 0; turn < turns; turn++) {
    const [file, option] = [fileOf(turn % 200), Math.floor(turn / 200)]
    session.prompt(`Change how option ${turn} is computed`)
    for (const name of [file, fileOf(200 + turn)]) {
      const text = read(name)!
      session.tool('Read', { file_path: repo.path(name) }, { text, details: { content: text } })
    }
    edit(file, `'option ${option}')`, `'option ${option}', ${turn})\nregister(value${option})`)
    session.bash('npm test', 'ok a test passes\n'.repeat(100)).reply('Changed.').endTurn().flush()
    if (turn % 100 === 50) await commit()
  }

  const times = { parse: [] as number[], status: [] as number[], recover: [] as number[] }
  for (let run = 0; run < 3; run++) {
    const core = createCore({ places, clock: Date.now, log: createLog(places, 'bench') })
    await core.call('mirror.refresh', { scope: 'all' })
    const lines = () => readFileSync(session.path, 'utf8').trimEnd().split('\n')
    times.parse.push(await timeMs(() => lines().forEach((line) => JSON.parse(line))))
    times.status.push(await timeMs(() => repo.raw('--no-optional-locks', 'status', '--porcelain')))
    const recover = async () => {
      const { edits } = await core.call('recovery.get', { id: session.sessionId })
      expect(edits.filter(({ isOnDisk }) => isOnDisk)).toHaveLength(turns)
    }
    times.recover.push(await timeMs(recover))
    await core.close()
  }
  const [parse, status, recover] = [
    median(times.parse),
    median(times.status),
    median(times.recover),
  ]
  const megabytes = Math.round(statSync(session.path).size / 1e6)
  report(
    `Recovering ${megabytes} MB ÷ (3 × parsing + git status)`,
    recover,
    3 * parse + status,
    'ms',
    1,
  )
})
