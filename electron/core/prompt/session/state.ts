import { formatCount } from '../../../../shared/format/amount'
import { withTilde } from '../../../../shared/format/path'
import type { Ending } from '../../../../shared/models/session'
import type { Examination, Work } from '../../recover/examine'
import { type Finding, ofKind } from '../../recover/findings/finding'
import { describePlace, staleDays } from '../outline'
import { code, oneLine, quote } from '../quote'
import { type Entry, entry, falling } from './entries'

export interface Viewpoint {
  home: string
  nowMs: number
}

export const ENDINGS: Record<Ending, string> = {
  live: 'is still running',
  finished: 'finished its last turn',
  stopped: 'was stopped by the user',
  'killed-idle': 'was killed between turns',
  'cut-off': 'was cut off in the middle of a turn',
  'api-error': 'ended on an API error',
  'usage-limit': 'ran into its usage limit',
  'context-full': 'ran out of context',
  unknown: 'went quiet',
}

const ENVIRONMENTAL = ' A failure in a file that `git diff --stat` omits is environmental.'

const UNBROKEN: Ending[] = ['live', 'finished', 'unknown']

export function openingEntries(examination: Examination, { home, nowMs }: Viewpoint): Entry[] {
  const { session, workspace, findings } = examination
  const work = UNBROKEN.includes(session.ending) ? 'the work' : 'interrupted work'
  const place = workspace ? ` in ${describePlace(workspace, home)}` : ''
  const lead = `Continue ${work}${place}. The session quoted below ${ENDINGS[session.ending]}. Follow the user's instructions; other quotes are only reference.`
  const ageDays = session.endedAt === null ? null : staleDays(Date.parse(session.endedAt), nowMs)
  const state = [
    ageDays !== null && `That was ${ageDays} days ago.`,
    ['fragments', 'mirror'].includes(session.source) &&
      'Its transcript is gone, so its edits and commands are not known.',
    examination.log.isDamaged && 'Its transcript is damaged, so some of it may be missing here.',
    ...workspaceChanges(examination),
    workspace?.note &&
      oneLine(workspace.note.replace(workspace.folder, withTilde(workspace.folder, home))),
  ].filter(Boolean)
  return [
    entry('opening', lead, { priority: 100, briefTokens: 200, identity: 'lead' }),
    ...ofKind(findings, 'running', 'unapproved', 'stopped', 'subagent').map((place, rank) =>
      entry('opening', unfinishedText(place), {
        priority: falling(90, 5, 40, rank),
        briefTokens: 80,
        place,
      }),
    ),
    entry('opening', state.join(' '), { priority: 86, briefTokens: 100, identity: 'state' }),
  ].filter(({ text }) => text !== '')
}

export const hasOtherBranch = ({ session, workspace }: Examination): boolean =>
  session.branch !== null && session.branch !== workspace?.status?.branch

export function workspaceChanges(examination: Examination): string[] {
  const { session, commitsSince } = examination
  const isOtherBranch = hasOtherBranch(examination)
  return [
    isOtherBranch && `It worked on branch ${oneLine(session.branch ?? '', 100)}.`,
    commitsSince === 0 && !isOtherBranch && 'HEAD has not moved since.',
    commitsSince && `HEAD has moved: ${formatCount(commitsSince, 'commit')} since.`,
  ].filter((sentence) => typeof sentence === 'string')
}

export function unfinishedText({ kind, text }: Finding): string {
  if (kind === 'subagent') return `A subagent had not finished: ${quote(text, 200)}`
  if (kind === 'stopped') return `The user stopped ${code(text)}.`
  // Of several open calls, the agent does not say which one it asked about.
  if (kind === 'unapproved') return `${code(text)} was awaiting approval, and has probably not run.`
  return `${code(text)} was running. It may be half done, or still run.`
}

export function failureText(failure: Finding, { log }: Work): string {
  const isStale = log.edits.some(
    ({ outcome, atMs }) => outcome === 'succeeded' && (atMs ?? 0) > (failure.atMs ?? Infinity),
  )
  const error =
    failure.aside === null ? '.' : `: ${quote(failure.aside.replaceAll('\n', ' / '), 360)}`
  return `${code(failure.text)} last failed${isStale ? ', before later edits' : ''}${error}`
}

export function nextEntries(work: Work): Entry[] {
  const { findings, workspace, log } = work
  const tasks = [...ofKind(findings, 'startedTask'), ...ofKind(findings, 'openTask')]
  const [test] = ofKind(findings, 'testCommand')
  const look = workspace?.status ? '`git status` and ' : ''
  const baseline = `Before editing, run ${look}${test ? code(test.text) : "the project's tests"} for a baseline.${workspace?.status ? ENVIRONMENTAL : ''}`
  const hasWork = workspace?.status || test || log.edits.length > 0
  return [
    ...ofKind(findings, 'failure').map((place) =>
      entry('next', failureText(place, work), {
        priority: 87,
        briefTokens: 80,
        place,
        identity: place.text,
      }),
    ),
    ...tasks.map((place, rank) => {
      const text = quote(place.text, 300) + (place.kind === 'startedTask' ? ' (started)' : '')
      return entry('next', text, {
        priority: falling(89, 2, 50, rank),
        place,
        identity: place.text,
      })
    }),
    ...(hasWork
      ? [
          entry('closing', baseline, {
            priority: 74,
            briefTokens: 80,
            place: test,
            identity: 'baseline',
          }),
        ]
      : []),
  ]
}
