import { mkdirSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { TranscriptWriter } from '../../../electron/core/demo/transcript-writer'
import { tempRepo } from '../../support/repo'
import { createWords, type Words } from './words'

export interface PlantedQuery {
  kind: string
  query: string
  expectedSessionId: string | null
}

const LAST_SESSION_MS = Date.parse('2026-06-01T12:00Z')
const YEAR_MS = 365 * 86_400_000
export const COMMON = ['the', 'error', 'test file', 'const', '"the error"', 'co']

/** Each as it is planted, and as it is searched for. */
const NEEDLES = [
  ['marzipan', 'marzipan'],
  ['a quiet yellow submarine', '"quiet yellow submarine"'],
  ['the error of the hyacinth', 'hyacinth error'],
  ['photosynthesis', 'photosyn'],
  ['loadWalrusQuota', 'walrus'],
  ['MAX_JUKEBOX_DEPTH', 'jukebox_depth'],
  ['at lib/xeno-graph.ts:88:4', 'xeno-graph.ts:88'],
  ['fatal: wheel out of whack in zone 9', 'wheel out of whack'],
  ['commit 7f3a9c1d5e2b4a6c8d0e', '7f3a9c1d'],
  ['请检查竹林的配置', '竹林'],
  ['crème brûlée', 'creme brulee'],
  ['--dry-hop', '--dry-hop'],
]

/**
 * One turn. As in real transcripts, about a fifth of the bytes is worth indexing: the rest is a
 * second copy of tool output, progress records, signatures and envelopes.
 */
export function writeTurn(session: TranscriptWriter, words: Words, planted = ['', '', '']) {
  const [said, replied, printed] = planted
  session.prompt(`${words.prose(2)} ${said}`).thinking(words.prose(6))
  for (let step = 0; step < 4; step++) {
    const output = words.code(4 + Math.floor(120 * words.random() ** 2))
    const details = { stdout: output, file: { content: output + output.slice(output.length / 2) } }
    session.tool(
      'Bash',
      { command: `grep -n ${words.word()} ${words.file()}` },
      { text: `${output}\n${step === 0 ? printed : ''}`, details },
    )
    session.raw({
      type: 'progress',
      signature: words.base64(700),
      data: { output, chunk: output.slice(output.length / 2) },
    })
  }
  session.edit(words.file(), words.code(8), words.code(12))
  session.reply(`${words.prose(12)} ${replied}`).endTurn()
}

/** A home with repositories, handoffs and transcripts. Its text is the same for the same size. */
export async function makeCorpus(home: string, megabytes: number) {
  const words = createWords(1)
  const projects = Array.from({ length: Math.ceil(megabytes / 25) }, (_, at) =>
    path.join(home, 'code', `project-${at}`),
  )
  for (const folder of projects) {
    const handoff = `# Handoff\n\n## Goal\n${words.prose(2)}\n\n## Next steps\n- ${words.prose(1)}\n`
    await (await tempRepo(folder)).commit({ 'HANDOFF.md': handoff })
  }

  const queries: PlantedQuery[] = COMMON.map((query) => ({
    kind: 'common',
    query,
    expectedSessionId: null,
  }))
  const unplanted = [...NEEDLES]
  for (let bytes = 0; bytes < megabytes * 1e6;) {
    const session = new TranscriptWriter({
      claudeDir: path.join(home, '.claude'),
      cwd: projects[words.below(projects.length)],
      sessionId: words.uuid(),
      startAt: LAST_SESSION_MS - words.below(YEAR_MS),
    })
    const isDue = bytes / (megabytes * 1e6) >= 0.8 * (1 - unplanted.length / NEEDLES.length)
    const [text, query] = (isDue && unplanted.pop()) || []
    if (query) queries.push({ kind: 'needle', query, expectedSessionId: session.sessionId })
    writeTurn(
      session,
      words,
      [0, 1, 2].map((place) => (text && place === unplanted.length % 3 ? text : '')),
    )
    for (let turns = Math.floor(50 * words.random() ** 3); turns > 0; turns--)
      writeTurn(session, words)
    session.subagent({ description: words.prose(1) }, (agent) =>
      agent.bash('ls', words.code(3)).reply(words.prose(2)),
    )
    session.exit().flush()
    utimesSync(session.path, new Date(session.nowMs), new Date(session.nowMs))
    bytes += statSync(session.path).size
  }
  mkdirSync(home, { recursive: true })
  writeFileSync(path.join(home, 'queries.json'), JSON.stringify({ queries }))
}
