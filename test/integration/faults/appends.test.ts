import {
  appendFileSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { openCore } from '../../support/core'
import { tempFolder } from '../../support/folders'
import { mirrorContent } from '../../support/mirror-content'
import { fullOrSample } from '../../support/sample'

/** A transcript with every kind of record that carries state from one line to the next. */
function transcriptAbout(core: ReturnType<typeof openCore>, topic: string) {
  const session = core.session({ sessionId: 'same', startAt: '2026-03-01T09:00Z' })
  session.prompt(`${topic} größer 库存`).bash('ls').midTurnPrompt('also this').result(topic).flush()
  appendFileSync(session.path, `{"type":"user","torn\n${'\0'.repeat(40)}\n`)
  session
    .edit(`${topic}.ts`, 'a', 'b')
    .compaction('summary')
    .title(topic)
    .reply('done')
    .endTurn()
    .flush()
  const bytes = readFileSync(session.path)
  rmSync(session.path)
  return { path: session.path, bytes }
}

const steps = fc.array(
  fc.record({
    change: fc.constantFrom('append', 'append', 'append', 'truncate', 'rewrite', 'replace'),
    share: fc.noBias(fc.integer({ min: 0, max: 1000 })).map((thousandths) => thousandths / 1000),
    restarts: fc.boolean(),
  }),
  { minLength: 3, maxLength: 12 },
)

test('any history of appends, restarts, cuts and replacements gives the mirror of one reading', async () => {
  const property = fc.asyncProperty(steps, async (history) => {
    let core = openCore(tempFolder())
    const texts = ['alpaca', 'bison'].map((topic) => transcriptAbout(core, topic))
    const file = texts[0].path
    let size = 0
    writeFileSync(file, '')

    for (const { change, share, restarts } of history) {
      // A copy follows within seconds. Of what is cut off before that, only the prose is kept.
      if (change !== 'append') await core.call('mirror.scan', {})
      if (change === 'rewrite' || change === 'replace') texts.reverse()
      const { bytes } = texts[0]
      const from = size
      if (change === 'append') size += Math.round(share * (bytes.length - size))
      else size = Math.round(share * (change === 'truncate' ? size : bytes.length))

      if (change === 'append') appendFileSync(file, bytes.subarray(from, size))
      else if (change === 'truncate') truncateSync(file, size)
      else writeFileSync(change === 'rewrite' ? file : `${file}.new`, bytes.subarray(0, size))
      if (change === 'replace') renameSync(`${file}.new`, file)
      if (restarts) core = await core.close().then(() => openCore(core.home))
      await core.call('mirror.refresh', {})
    }

    const piecewise = mirrorContent(core.places.mirrorPath)
    await core.call('mirror.scan', { rebuild: true })
    expect(piecewise).toEqual(mirrorContent(core.places.mirrorPath))
    await core.close()
  })
  await fc.assert(property, { seed: 8, numRuns: fullOrSample(60, 10) })
})
