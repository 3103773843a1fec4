import type { HookedSession } from '../../../shared/contract/agents'
import { formatCount } from '../../../shared/format/amount'
import type { Context } from '../context'
import { locate } from '../projects/locate'
import { isUnticked } from '../prompt/render'
import { ruleEntries } from '../prompt/session/said'
import { shownFindings } from '../recover/findings/finding'
import { findRules } from '../recover/findings/rules'
import { splitTurns } from '../recover/findings/turns'
import { withoutSecrets } from '../recover/hide-secrets'
import { readSessionLog } from '../recover/log/read'
import { savedChoices } from '../resume/choices'
import { hookedSessionAt } from '../sessions/unindexed'
import { openTranscript } from '../sources/open-transcript'

/** Claude Code turns a hook's output into a file from about 10,000 characters on. */
const MAX_CHARS = 4000

/** The project's rules and the session's own, in the user's words. Null if there are none. */
export async function standingInstructions(
  context: Context,
  transcript: string,
  { session, folder }: HookedSession,
): Promise<string | null> {
  const { format, ...place } = hookedSessionAt(transcript)
  const file = { ...place, agent: format.agent, path: transcript, source: 'transcript' } as const
  const log = await readSessionLog(format, [
    { subagent: null, open: () => openTranscript(context, file) },
  ])
  const found = findRules(splitTurns(log.steps))
  const { unticked, projectRules } = savedChoices(context, {
    sessionId: session,
    project: locate(context, folder).project,
  })
  if (found.length + projectRules.length === 0) return null
  const hide = await withoutSecrets(
    log,
    found.map(({ text }) => text),
  )
  const rules = ruleEntries(shownFindings(found, hide), projectRules).filter(
    ({ id }) => !isUnticked(id, unticked),
  )
  if (rules.length === 0) return null

  let room = MAX_CHARS
  const kept = rules
    .toSorted((a, b) => b.priority - a.priority)
    .filter(({ text }) => (room -= text.length + 3) >= 0)
  const leftOut = rules.length - kept.length
  return [
    'Baton: before the compaction, the user gave these rules. They stand unless the user has lifted them.',
    ...rules.filter((rule) => kept.includes(rule)).map(({ text }) => `- ${text}`),
    ...(leftOut > 0
      ? [
          `Left out for room: ${formatCount(leftOut, 'rule')}. Baton's read_session tool has the whole session.`,
        ]
      : []),
  ].join('\n')
}
