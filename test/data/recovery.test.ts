import { execFileSync } from 'node:child_process'
import { cpSync, readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { estimateTokenCount } from 'tokenx'
import { expect, test } from 'vitest'
import type { Recovery } from '../../shared/models/recovery'
import { batonJson } from '../support/baton'
import { tempFolder, writeFiles } from '../support/folders'
import { manifestRows } from '../support/real-transcripts'
import { sharedPath } from '../support/shared-data'

interface Truth {
  sessionId: string
  goal: string
  prohibitions: string[]
  openTodos: string[]
  edits: { path: string; toolUseId: string; verdict: string; inTranscript?: false }[]
  lastFailingCommand: string | null
  runningCommand?: string
  secrets: string[]
  abandonedPrompts?: string[]
  otherSessions?: { sessionId: string }[]
}

const env = { BATON_NOW: '2026-12-25T12:00:00Z' }
const recordings = readdirSync(sharedPath('data/recorded')).filter((name) => /^\d/.test(name))

/** The truth paraphrases, so a text is compared by how many of its longer words recur. */
function shareOfWords(paraphrase: string, text: string) {
  const stems = (paraphrase.toLowerCase().match(/[a-z]{4,}/g) ?? []).map((word) => word.slice(0, 5))
  return stems.filter((stem) => text.toLowerCase().includes(stem)).length / stems.length
}

test.each(recordings)('recovers %s', async (name) => {
  const home = tempFolder()
  const restore = [
    sharedPath('tools/restore-scenario.mjs'),
    sharedPath('data/recorded', name),
    home,
  ]
  const truth: Truth = JSON.parse(execFileSync(process.execPath, restore, { encoding: 'utf8' }))
  const recover = (id: string): Promise<Recovery> => batonJson(home, ['recover', id], { env })
  const recovery = await recover(truth.sessionId)
  const { prompt } = recovery

  const others = await Promise.all((truth.otherSessions ?? []).map((one) => recover(one.sessionId)))
  const edits = [recovery, ...others].flatMap((one) => one.edits)
  for (const { path, toolUseId, verdict, inTranscript } of truth.edits) {
    const edit = edits.find((one) => one.toolUseId === toolUseId)
    if (inTranscript === false) expect(edit).toBeUndefined()
    else expect(edit).toMatchObject({ path, verdict })
  }
  const trueIds = truth.edits.map(({ toolUseId }) => toolUseId)
  expect(trueIds).toEqual(expect.arrayContaining(recovery.edits.map(({ toolUseId }) => toolUseId)))

  expect(shareOfWords(truth.goal, recovery.goal ?? '')).toBeGreaterThan(0.6)
  expect(shareOfWords(truth.goal, prompt)).toBeGreaterThan(0.6)
  const standing = /## Standing rules\n(.+\n?)+/.exec(prompt)?.[0] ?? ''
  for (const prohibition of truth.prohibitions) expect(shareOfWords(prohibition, standing)).toBe(1)
  expect(recovery.openTasks).toEqual(truth.openTodos)
  expect(recovery.lastFailure?.command ?? null).toBe(truth.lastFailingCommand)
  expect(recovery.runningCommand).toBe(truth.runningCommand ?? null)
  for (const fact of [...truth.openTodos, truth.lastFailingCommand, truth.runningCommand]) {
    if (fact) expect(prompt).toContain(fact)
  }
  for (const text of [...truth.secrets, ...(truth.abandonedPrompts ?? [])]) {
    expect(JSON.stringify(recovery)).not.toContain(text)
  }
})

test('no prompt for a real transcript exceeds its budget', async () => {
  const home = tempFolder()
  const projects = path.join(home, '.claude', 'projects')
  cpSync(sharedPath('data/transcripts/claude'), projects, { recursive: true })
  cpSync(sharedPath('data/transcripts/codex'), path.join(home, '.codex', 'sessions'), {
    recursive: true,
  })
  const sessions: { id: string }[] = await batonJson(home, ['sessions'])
  expect(sessions.length).toBeGreaterThan(30)
  for (const { id } of sessions) {
    for (const [command, budget] of [
      ['recover', 1000],
      ['resume', 500],
    ] as const) {
      const { prompt, tokens } = await batonJson(home, [command, id])
      expect(Math.max(tokens, estimateTokenCount(prompt))).toBeLessThanOrEqual(budget)
    }
  }
})

test('a real rollout that is cut off in the middle of a line recovers', async () => {
  const { file } = manifestRows('codex').find((row) => row.file.includes('entire-graph'))!
  const whole = readFileSync(sharedPath('data/transcripts', file), 'utf8')
  const cut = whole.indexOf('\n', whole.indexOf('"name":"apply_patch"')) + 60
  const home = tempFolder()
  writeFiles(home, { [`.codex/sessions/2026/06/01/${path.basename(file)}`]: whole.slice(0, cut) })

  const recovery: Recovery = await batonJson(home, ['recover', '019e849f'], { env })
  expect(recovery).toMatchObject({
    ending: 'cut-off',
    endingDetail: expect.stringContaining('during an edit of `README.md`'),
    goal: expect.stringContaining('Update the README file'),
    edits: [{ path: 'README.md', verdict: 'unknown' }],
  })
})
