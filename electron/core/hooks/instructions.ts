import { formatCount } from '../../../shared/format/amount'
import { quote } from '../prompt/quote'
import { instructionText } from '../prompt/session/said'
import type { Finding, FindingKind } from '../recover/findings/finding'
import { findInstructions } from '../recover/findings/instructions'
import { turnsOf } from '../recover/findings/turns'
import { withoutSecrets } from '../recover/hide-secrets'
import { readSessionLog } from '../recover/log/read'
import { openFile } from '../system/byte-source'
import { claude } from '../transcripts/claude'

/** Claude Code turns a hook's output into a file from about 10,000 characters on. */
const MAX_CHARS = 4000
const QUOTE_CHARS = 400
/** Where not all fit, in this order. */
const KINDS: FindingKind[] = ['prohibition', 'rule', 'likelyRule']

/** What the user told a session to do or leave, in their own words. Null if nothing. */
export async function standingInstructions(transcript: string): Promise<string | null> {
  const log = await readSessionLog(claude, [{ subagent: null, open: () => openFile(transcript) }])
  const standing = findInstructions(turnsOf(log.steps)).filter(({ kind }) => KINDS.includes(kind))
  if (standing.length === 0) return null
  const hide = await withoutSecrets(
    log,
    standing.flatMap(({ text, aside }) => [text, aside]),
  )
  const lineOf = (finding: Finding): string => {
    const text = instructionText(finding, (said) => quote(hide(said), QUOTE_CHARS))
    return `- ${text}${finding.kind === 'likelyRule' ? ' (uncertain)' : ''}`
  }

  let room = MAX_CHARS
  const byWorth = KINDS.flatMap((kind) => standing.filter((one) => one.kind === kind).reverse())
  const kept = new Set(byWorth.filter((finding) => (room -= lineOf(finding).length) >= 0))
  const leftOut = standing.length - kept.size
  return [
    'Baton: before the compaction, the user gave these instructions in this session, oldest first. They stand unless the user has lifted them.',
    ...standing.filter((finding) => kept.has(finding)).map(lineOf),
    ...(leftOut > 0
      ? [
          `Left out for room: ${formatCount(leftOut, 'instruction')}. Baton's read_session tool has the whole session.`,
        ]
      : []),
  ].join('\n')
}
