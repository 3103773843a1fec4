import path from 'node:path'
import type { Context } from '../../context'
import { listSessions } from '../../db/sessions'
import { hasPlaceholderNotes, writerOf } from '../../dialects/notes/traits'
import { type LoggedTurn, readTurnLog } from '../../dialects/notes/turn-log'
import { locate } from '../../projects/locate'
import { readObject } from '../../sessions/endings/registries'
import { realPathOrNull } from '../../system/canonical-path'
import { namesIn, readSmallFile, statOrNull } from '../../system/files'
import { asNumber, asText } from '../../system/json'
import { registry } from '../../transcripts/claude/registry'
import type { ExitReport } from '../../transcripts/format'
import { textOf } from '../files'
import { BACKUPS, CURRENT, namesOf, see } from './folder'

export const SESSION_ID = /^[\w-]+$/
const TURN_LOG = /^handoff_raw_([\w-]+)\.md$/
/** A log this many times the size of another is plainly the larger. */
const PLAINLY_LARGER = 2

export interface RegistryEntry extends ExitReport {
  sessionId: string
  project: string | null
  turnCount: number | null
}

/** From the optional session registry of another tool. Null unless the session has ended. */
export function registryEntryOf({ places }: Context, sessionId: string): RegistryEntry | null {
  if (!SESSION_ID.test(sessionId)) return null
  const record = readObject(path.join(places.claudeDir, registry.report.pathOf(sessionId)))
  const report = registry.report.read(record)
  return (
    report && {
      ...report,
      sessionId,
      project: asText(record['project']),
      turnCount: asNumber(record['turn_count']),
    }
  )
}

/** Null unless the Notes are the placeholder. With one candidate, that is the lost session. */
export function pendingNotes(
  context: Context,
  root: string,
  except: string | null,
): { path: string; candidates: string[] } | null {
  const file = path.join(root, CURRENT)
  const text = realPathOrNull(file) === file ? (readSmallFile(file) ?? '') : ''
  return hasPlaceholderNotes(text)
    ? { path: file, candidates: lostSessions(context, root, text, except) }
    : null
}

function lostSessions(
  context: Context,
  root: string,
  handoff: string,
  except: string | null,
): string[] {
  const isOther = (id: string | null): id is string => id !== null && id !== except
  const named = [...inRegistry(context, root), writerOf(handoff)].find(isOther)
  if (named !== undefined) return [named]
  const logged = byTurnLogs(root, except)
  if (logged.length > 0) return logged
  const latest = listSessions(context.mirror, { worktree: root, limit: 2 })
  return latest
    .map(({ sessionId }) => sessionId)
    .filter(isOther)
    .slice(0, 1)
}

/** The latest first. */
function inRegistry(context: Context, root: string): string[] {
  const folder = path.dirname(path.join(context.places.claudeDir, registry.report.pathOf('any')))
  const isHere = (project: string): boolean =>
    path.isAbsolute(project)
      ? locate(context, project).worktree === root
      : project === path.basename(root)
  return namesIn(folder)
    .flatMap((name) => registryEntryOf(context, path.basename(name, '.json')) ?? [])
    .filter(({ project }) => project !== null && isHere(project))
    .sort((a, b) => (b.atMs ?? 0) - (a.atMs ?? 0))
    .map(({ sessionId }) => sessionId)
}

/** The newest log may be that of a session which has only just begun, and is then the smaller. */
function byTurnLogs(root: string, except: string | null): string[] {
  const logs = namesOf(root, BACKUPS, TURN_LOG)
    .flatMap((name) => {
      const stats = statOrNull(path.join(root, BACKUPS, name))
      return stats
        ? { id: name.replace(TURN_LOG, '$1'), size: stats.size, modifiedMs: stats.mtimeMs }
        : []
    })
    .sort((a, b) => b.modifiedMs - a.modifiedMs)
  const others = logs.filter(({ id }) => id !== except)
  const [newest, second] = others
  if (!newest) return []
  if (!second || others.length < logs.length || newest.size >= second.size * PLAINLY_LARGER)
    return [newest.id]
  return second.size >= newest.size * PLAINLY_LARGER ? [second.id] : others.map(({ id }) => id)
}

export interface TurnLog {
  /** From the root. Null if there is no log. */
  path: string | null
  turns: LoggedTurn[]
}

export function turnLogOf(root: string, sessionId: string | null): TurnLog {
  const path = `${BACKUPS}handoff_raw_${sessionId ?? ''}.md`
  const log = SESSION_ID.test(sessionId ?? '') ? see(root, path) : null
  if (!log?.bytes) return { path: null, turns: [] }
  return { path, turns: readTurnLog(textOf(log)) }
}
