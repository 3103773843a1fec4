import { AGENTS } from '../../shared/agents'
import type { Output } from '../../shared/contract'
import { formatCount } from '../../shared/format/amount'
import { withoutMarkup } from '../../shared/format/markup'
import { baseName } from '../../shared/format/path'
import type { LiveWord } from '../../shared/format/session'
import { formatDuration } from '../../shared/format/time'
import type { HandoffSummary, VersionOrigin } from '../../shared/models/handoff'
import type { Ending, Session } from '../../shared/models/session'
import type { SessionDay } from '../../shared/models/timeline'
import type { ShapeName, Tone } from '../ui/StatusMark'

export interface Mark {
  shape: ShapeName
  tone: Tone
}

/** Ordinary endings have no entry: they need no attention. */
const ENDINGS: Partial<Record<Ending, Mark>> = {
  stopped: { shape: 'ring', tone: 'dim' },
  'killed-idle': { shape: 'triangle', tone: 'warn' },
  'cut-off': { shape: 'triangle', tone: 'bad' },
  'api-error': { shape: 'triangle', tone: 'bad' },
  'usage-limit': { shape: 'triangle', tone: 'warn' },
  'context-full': { shape: 'triangle', tone: 'warn' },
}

export const LIVE_MARKS: Record<LiveWord, Mark> = {
  working: { shape: 'dot', tone: 'ok' },
  waiting: { shape: 'dot', tone: 'accent' },
  paused: { shape: 'pause', tone: 'warn' },
}

export const ORIGINS: Record<VersionOrigin, string> = {
  file: 'kept in the archive',
  git: 'kept from git history',
  history: 'from its history folder',
  transcript: 'recovered from a transcript',
  import: 'dropped on the window',
}

export function endingOf({
  ending,
  endingLabel,
  live,
}: Session): (Mark & { label: string }) | undefined {
  const mark = live ? LIVE_MARKS[live.state] : ENDINGS[ending]
  return mark && { ...mark, label: endingLabel }
}

export const sessionTitle = (session: Session): string =>
  withoutMarkup(session.title ?? 'Untitled session')

export const handoffTitle = (handoff: HandoffSummary): string =>
  handoff.headline ?? baseName(handoff.path)

export function sessionMark(session: Session): Mark {
  const shape = session.source === 'fragments' ? 'dashed-ring' : 'ring'
  return endingOf(session) ?? { shape, tone: 'dim' }
}

export function handoffMark(handoff: HandoffSummary): Mark {
  return { shape: handoff.state === 'current' ? 'diamond' : 'open-diamond', tone: 'accent' }
}

/** What became of a session whose transcript is gone. */
export function sessionFate({ source, agent }: Session): string | null {
  return {
    transcript: null,
    archive: `Deleted by ${AGENTS[agent].product} · kept in the archive`,
    fragments: 'Fragments · only its prompts survive',
    mirror: 'Deleted · no copy was kept',
  }[source]
}

/** What became of a version that is not the file on disk. */
export function handoffFate({ state, origin }: HandoffSummary): string | null {
  if (origin === 'import') return `Imported · ${ORIGINS.import}`
  if (state === 'current') return null
  return `${state === 'earlier' ? 'Earlier version' : 'File deleted'} · ${ORIGINS[origin]}`
}

export function sessionFacts({
  activeMs,
  editCount,
  promptCount,
  compactionCount,
}: Pick<Session, keyof Session & keyof SessionDay>): string[] {
  const times = ['', 'once', 'twice'][compactionCount] ?? `${compactionCount} times`
  return [
    activeMs >= 1000 && formatDuration(activeMs),
    promptCount > 0 && formatCount(promptCount, 'request'),
    editCount > 0 && formatCount(editCount, 'edit'),
    compactionCount > 0 && `compacted ${times}`,
  ].filter((fact) => fact !== false)
}

export type SessionDetail = Output<'sessions.get'>
