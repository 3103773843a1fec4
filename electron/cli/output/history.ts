import { formatMoment } from '../../../shared/format/time'
import type { Origin, OutlineEntry, Request, Why } from '../../../shared/models/history'
import { shorten } from '../../../shared/shorten'
import { colours } from './colours'
import { factLine } from './labels'
import { oneLine } from './streams'

const MOST_FILES = 6
const MAX_FAILURE_CHARS = 100

export function outlineLines(entries: readonly OutlineEntry[], now: number): string[] {
  const width = String(entries.length).length
  return entries.flatMap((entry) => {
    const { number, at, text, additions, files, commits, pullRequests, failure, answer } = entry
    const rest = files.length - MOST_FILES
    const brief = (text: string): string => shorten(oneLine(text), MAX_FAILURE_CHARS)
    const outcome = [
      ...additions.map((addition) => oneLine(`Added: ${addition.text}`)),
      files.length > 0 &&
        oneLine(
          `Edited ${files.slice(0, MOST_FILES).join(', ')}${rest > 0 ? ` and ${rest} more` : ''}`,
        ),
      ...commits.map(({ sha, subject }) => oneLine(`Commit ${sha.slice(0, 7)} ${subject}`)),
      ...pullRequests.map(({ url }) => oneLine(`Pull request ${url}`)),
      failure && colours.red(factLine(`Failed: ${brief(failure.command)}`, brief(failure.error))),
    ].filter((line) => typeof line === 'string')
    const lines =
      outcome.length === 0 && answer ? [colours.dim(oneLine(`Answer: ${answer}`))] : outcome
    const time = at ? `${colours.dim(formatMoment(at, now))}  ` : ''
    return [
      '',
      `${String(number).padStart(width)}  ${time}${colours.cyan(oneLine(text))}`,
      ...lines.map((line) => `${' '.repeat(width)}  ${line}`),
    ]
  })
}

export function whyLines({ path, line, lineText, commit, origins }: Why, now: number): string[] {
  const place = line === null ? path : `${path ?? ''}:${line}`
  const heading = [
    place && `${colours.bold(oneLine(place))}  ${shorten(oneLine(lineText ?? ''), 120)}`.trim(),
    oneLine(
      commit
        ? factLine(
            `${commit.sha.slice(0, 7)} ${commit.subject}`,
            commit.author,
            formatMoment(commit.at, now),
          )
        : 'Not committed.',
    ),
  ].filter((text) => text !== null)
  if (origins.length === 0) return [...heading, '', 'No session is known to have made this change.']
  return [...heading, ...origins.flatMap((origin) => ['', ...originLines(origin, now)])]
}

function originLines({ session, request, follows, at, evidence }: Origin, now: number): string[] {
  const quoted = ({ number, text }: Request): string =>
    `  Request ${number}: ${colours.cyan(oneLine(text))}`
  return [
    `${colours.bold(oneLine(session.title ?? 'Untitled session'))}  ${colours.dim(at ? formatMoment(at, now) : '')}`,
    ...[follows, request].flatMap((one) => (one ? quoted(one) : [])),
    `  ${oneLine(evidence.join(' '))}`,
    colours.dim(`  baton show ${oneLine(session.shortId)} --outline`),
  ]
}
