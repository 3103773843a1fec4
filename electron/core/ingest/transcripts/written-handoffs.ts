import path from 'node:path'
import { expandTilde } from '../../../../shared/format/path'
import { isHandoffPath, isTitledHandoff } from '../../dialects/locations'
import { isForeign } from '../../projects/locate'
import { relativeInside } from '../../system/files'
import type { Action } from '../../transcripts/events'

const REDIRECT = /(?:>|\btee(?: -a)? )\s{0,4}["']?([^\s"'<>|;&$`]{1,300}\.(?:md|txt|json))\b/gi
const TEXT_FILE = /\.(?:md(?:\.\w+)?|markdown|txt|json)$/i

interface Write {
  file: string
  /** Null unless the call writes all of the file. */
  wholeText: string | null
}

/** The handoff files that a call writes to: by an edit, or by a redirect in a command. */
export function handoffsWrittenBy(action: Action, cwd: string | null, home: string): Write[] {
  return writesOf(action).flatMap(({ file: target, wholeText }) => {
    const isRelative = !path.win32.isAbsolute(target)
    if (isRelative && (cwd === null || isForeign(cwd))) return []
    const file = isRelative ? resolve(target, cwd ?? '', home) : target
    // Folders far above a file say nothing of it: a checkout can itself be called "handoff".
    const nearPath =
      (cwd !== null && !isForeign(file) ? relativeInside(cwd, file) : null) ??
      file.split(/[\\/]/).slice(-2).join('/')
    return isHandoffPath(nearPath) || isTitledHandoff(nearPath, wholeText ?? '')
      ? [{ file, wholeText }]
      : []
  })
}

function writesOf(action: Action): Write[] {
  if (action.type === 'edit') {
    return action.files
      .filter((file) => !file.isDeleted && TEXT_FILE.test(file.path))
      .map(({ path: file, changes: [first] }) => ({
        file,
        wholeText: first?.before === null ? first.after : null,
      }))
  }
  if (action.type !== 'command') return []
  return [...action.command.matchAll(REDIRECT)].map(([, file = '']) => ({ file, wholeText: null }))
}

const resolve = (target: string, cwd: string, home: string): string =>
  path.resolve(cwd, expandTilde(target, home))
