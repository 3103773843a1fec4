import type { Command } from 'commander'
import { formatMoment } from '../../../shared/format/time'
import type { SearchHit } from '../../../shared/models/search'
import { parseCount } from '../arguments'
import { colours } from '../output/colours'
import { factLine, idShortener, projectName, whenWritten } from '../output/labels'
import { harmless, oneLine, tell } from '../output/streams'
import { actOnCore } from '../run'

export function define(command: Command): void {
  command
    .description('search handoffs and sessions, best match first')
    .argument(
      '<query...>',
      'words, "exact phrases", and project: session: branch: file: kind: before: after:',
    )
    .option('--limit <n>', 'at most this many', parseCount, 20)
    .option('--matches <n>', 'at most this many for each session', parseCount, 1)
  actOnCore(
    command,
    async (run, words: string[], { limit, matches }: { limit: number; matches: number }) => {
      await run.refresh('all')
      const { hits, hasMore, notes } = await run.call('search.query', {
        query: words.join(' '),
        limit,
        otherMatches: matches - 1,
      })
      await run.answer(hits, () => {
        if (hits.length === 0) return ['No match.']
        const shorten = idShortener(hits.filter(({ kind }) => kind === 'handoff'))
        const shortId = (hit: SearchHit): string =>
          hit.kind === 'session' ? hit.session.shortId : shorten(hit)
        const lines = hits.flatMap((hit) => ['', ...hitLines(hit, shortId(hit), run.now())])
        const more = hasMore ? ['', colours.dim('There are more. Raise --limit to see them.')] : []
        return [...lines.slice(1), ...more]
      })
      notes.forEach(tell)
    },
  )
}

function hitLines(hit: SearchHit, shortId: string, now: number): string[] {
  const when =
    hit.kind === 'handoff' ? whenWritten(hit.handoff, now) : hit.at && formatMoment(hit.at, now)
  const facts = factLine(
    `${hit.kind} ${shortId}`,
    projectName(hit),
    when,
    hit.missingWords.length > 0 ? `without ${hit.missingWords.join(', ')}` : null,
  )
  const title = hit.kind === 'handoff' ? (hit.handoff.headline ?? hit.title) : hit.title
  return [
    `${colours.bold(oneLine(title ?? 'Untitled'))}  ${colours.dim(oneLine(facts))}`,
    ...[hit, ...(hit.kind === 'session' ? hit.otherMatches : [])].map(
      (match) => `  ${colours.dim(`${oneLine(match.foundIn)}:`)} ${highlighted(match)}`,
    ),
  ]
}

function highlighted({ snippet, highlights }: Pick<SearchHit, 'snippet' | 'highlights'>): string {
  let result = ''
  let from = 0
  for (const { start, end } of highlights) {
    const match = snippet.slice(Math.max(from, start), end)
    result += harmless(snippet.slice(from, start)) + colours.yellow(harmless(match))
    from = Math.max(from, end)
  }
  return result + harmless(snippet.slice(from))
}
