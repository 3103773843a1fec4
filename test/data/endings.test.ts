import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import type { Session } from '../../shared/models/session'
import { batonJson, runBaton } from '../support/baton'
import { tempFolder } from '../support/folders'
import { sharedPath } from '../support/shared-data'

const [, ...expected] = readFileSync(sharedPath('data/recorded/expected.tsv'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => line.split('\t'))

test.each(expected)('%s is %s, and needs recovery: %s', async (scenario, ending, needsRecovery) => {
  const home = tempFolder()
  const restore = [
    sharedPath('tools/restore-scenario.mjs'),
    sharedPath('data/recorded', scenario),
    home,
  ]
  const truth = JSON.parse(execFileSync(process.execPath, restore, { encoding: 'utf8' }))
  const env = { BATON_NOW: '2026-12-25T12:00:00Z' }
  const input = JSON.stringify({ cwd: truth.cwd })
  const beforeAnyScan = await runBaton(home, ['hook', 'SessionStart'], { env, input })
  const sessions: Session[] = await batonJson(home, ['sessions'], { env })

  const session = sessions.find(({ id }) => id === truth.sessionId)
  expect(session?.ending).toBe(ending)
  const answer = sessions.some((one) => one.needsRecovery) ? 'yes' : 'no'
  expect([answer, 'either']).toContain(needsRecovery)
  expect(beforeAnyScan.stdout.includes('needs recovery')).toBe(answer === 'yes')
})
