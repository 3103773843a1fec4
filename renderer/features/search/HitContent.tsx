import type { ReactNode } from 'react'
import { formatCount } from '../../../shared/format/amount'
import { formatDay } from '../../../shared/format/time'
import type { SearchHit } from '../../../shared/models/search'
import { handoffMark, handoffTitle, sessionMark, sessionTitle } from '../../domain/entries'
import { useNow, useProjectLabel } from '../../domain/status'
import { useStatusWord } from '../../domain/validation'
import { EntryLines } from '../../ui/EntryLines'
import { Facts } from '../../ui/Facts'
import { Marked } from '../../ui/text/Marked'

/** A snippet keeps this much before its first mark, so that the mark fits on the line. */
const LEAD_CHARS = 48

const SESSION_STATES = {
  transcript: null,
  archive: 'archived',
  fragments: 'fragment',
  mirror: 'deleted',
}
const HANDOFF_STATES = { current: null, earlier: 'earlier version', deleted: 'deleted' }

function useHitParts(
  hit: SearchHit,
): Pick<Parameters<typeof EntryLines>[0], 'mark' | 'title' | 'facts'> & { day: string | null } {
  const now = useNow()
  const labelOf = useProjectLabel()
  const isSession = hit.kind === 'session'
  const status = useStatusWord(isSession ? null : hit.handoff)
  return {
    mark: isSession ? sessionMark(hit.session) : handoffMark(hit.handoff),
    title: isSession ? sessionTitle(hit.session) : handoffTitle(hit.handoff),
    facts: [
      status,
      labelOf(hit.project),
      isSession ? SESSION_STATES[hit.session.source] : HANDOFF_STATES[hit.handoff.state],
      hit.matchCount !== null &&
        hit.matchCount > 1 &&
        formatCount(hit.matchCount, 'match', 'matches'),
      hit.missingWords.length > 0 && (
        <span className="missing-words clip">
          <span className="unseen">without </span>
          <s>{hit.missingWords.join(' ')}</s>
        </span>
      ),
    ],
    day: hit.at && formatDay(hit.at, now),
  }
}

/** A hit with its best match, for the palette. */
export function HitContent({ hit }: { hit: SearchHit }): ReactNode {
  const { facts, day, ...parts } = useHitParts(hit)
  return (
    <EntryLines
      {...parts}
      aside={<Facts of={[...facts, day]} />}
      facts={[hit.foundIn, hit.snippet && <Snippet match={hit} />]}
    />
  )
}

/** A hit above its matches, for the results page. */
export function HitHeading({ hit }: { hit: SearchHit }): ReactNode {
  const { day, ...parts } = useHitParts(hit)
  return <EntryLines {...parts} aside={day} />
}

export function Snippet({
  match,
}: {
  match: Pick<SearchHit, 'snippet' | 'highlights'>
}): ReactNode {
  const { snippet, highlights } = match
  const firstMark = highlights[0]?.start ?? 0
  const wordStart = snippet.indexOf(' ', firstMark - LEAD_CHARS) + 1
  const lead = wordStart > 0 && wordStart <= firstMark ? wordStart : firstMark - LEAD_CHARS
  const cut = firstMark > LEAD_CHARS ? lead : 0
  const spans = highlights.map(({ start, end }) => ({ start: start - cut, end: end - cut }))
  return (
    <>
      {cut > 0 && '…'}
      <Marked text={snippet.slice(cut)} spans={spans} />
    </>
  )
}
