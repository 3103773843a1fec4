import { existsSync, readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { WritableDialect } from '../../shared/models/writing'
import { textsOf, writingDesk } from '../support/writing'
import { fullOrSample } from '../support/sample'

const file = fc.constantFrom('src/tax.ts', 'src/vat.ts', 'src/my notes.md', 'lib/größe.py')
/** The session writes, fails and plans. The user deletes, discards and commits behind its back. */
const act = fc.constantFrom(
  'write',
  'write',
  'write',
  'fail',
  'plan',
  'delete',
  'discard',
  'commit',
)
const histories = fc.array(fc.record({ act, file }), { minLength: 4, maxLength: 9 })

test('whatever is prefilled from a session is written as drafted, and validates with nothing broken', async () => {
  const property = fc.asyncProperty(histories, async (history) => {
    const desk = await writingDesk('digest')
    const { repo } = desk
    const session = desk.session().prompt('Rework the taxes. Never touch `vendor/`.')
    const tasks: { content: string; status: 'completed' | 'pending' }[] = []
    for (const [at, { act, file }] of history.entries()) {
      const originalFile = existsSync(repo.path(file))
        ? readFileSync(repo.path(file), 'utf8')
        : undefined
      const content = `${originalFile ?? ''}export const value${at} = ${at}\n`
      if (act === 'write') {
        repo.write({ [file]: content })
        session.write(file, content, originalFile === undefined ? {} : { originalFile })
        tasks.push({
          content: `Add \`${originalFile === undefined ? file : `value${at}`}\``,
          status: 'completed',
        })
      } else if (act === 'fail')
        session.edit(file, 'absent', 'text', { error: 'String to replace not found in file.' })
      else if (act === 'plan') tasks.push({ content: `Remove \`${file}\``, status: 'pending' })
      else if (act === 'delete' && originalFile !== undefined) repo.write({ [file]: null })
      else if (act === 'discard') repo.raw('stash', '--include-untracked', '--quiet')
      else if (act === 'commit') await repo.commit({}, { at: session.nowMs })
    }
    session.todos(tasks).flush()

    const { draft } = await desk.request({ draft: {} })
    for (const dialect of WritableDialect.options) {
      const { path } = await desk.write({ dialect, draft })
      const content = await desk.contentOf(path)
      expect(content.goal).toBe(draft.goal)
      if (dialect !== 'session-map') expect(textsOf(content.done)).toEqual(draft.done)
      const { claims } = await desk.call('validation.get', { target: { file: path } })
      expect(claims.length).toBeGreaterThan(0)
      expect(
        claims.filter(({ verdict }) => verdict === 'broken'),
        dialect,
      ).toEqual([])
    }
  })
  await fc.assert(property, { seed: 20260304, numRuns: fullOrSample(6, 1), endOnFailure: true })
}, 300_000)
