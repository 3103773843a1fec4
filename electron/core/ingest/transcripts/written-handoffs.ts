import path from 'node:path'
import { isHandoffPath, isTitledHandoff } from '../../dialects/locations'
import { isForeign } from '../../projects/locate'
import { relativeInside } from '../../system/files'
import type { Action } from '../../transcripts/events'

const REDIRECT = /(?:>|\btee(?: -a)? )\s{0,4}["']?([^\s"'<>|;&$`]{1,300}\.(?:md|txt|json))\b/gi

/** The handoff files that a call writes to: by an edit, or by a redirect in a command. */
export function handoffsWrittenBy(action: Action, cwd: string | null, home: string): string[] {
  return targetsOf(action).flatMap((target) => {
    const isRelative = !path.win32.isAbsolute(target)
    if (isRelative && (cwd === null || isForeign(cwd))) return []
    const file = isRelative ? resolve(target, cwd ?? '', home) : target
    // Folders far above a file say nothing of it: a checkout can itself be called "handoff".
    const nearPath =
      (cwd !== null && !isForeign(file) ? relativeInside(cwd, file) : null) ??
      file.split(/[\\/]/).slice(-2).join('/')
    return isHandoffPath(nearPath) || isTitledHandoff(nearPath, wholeTextOf(action) ?? '')
      ? [file]
      : []
  })
}

/** The content of the file, if the call writes all of it. */
export function wholeTextOf(action: Action): string | null {
  const [change] = action.type === 'edit' ? action.changes : []
  return change?.before === null ? change.after : null
}

function targetsOf(action: Action): string[] {
  if (action.type === 'edit')
    return /\.(?:md(?:\.\w+)?|markdown|txt|json)$/i.test(action.path) ? [action.path] : []
  if (action.type !== 'command') return []
  return [...action.command.matchAll(REDIRECT)].flatMap((match) => match[1] ?? [])
}

const resolve = (target: string, cwd: string, home: string): string =>
  target.startsWith('~/') ? path.join(home, target.slice(2)) : path.resolve(cwd, target)
