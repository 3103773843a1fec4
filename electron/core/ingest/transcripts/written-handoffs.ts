import path from 'node:path'
import { expandTilde } from '../../../../shared/format/path'
import { isHandoffPath, isTitledHandoff } from '../../dialects/locations'
import { isForeign } from '../../system/canonical-path'
import { relativeInside } from '../../system/files'
import type { Action } from '../../transcripts/events'

const REDIRECT = /(?:>|\btee(?: -a)? )\s{0,4}["']?([^\s"'<>|;&$`]{1,300}\.(?:md|txt|json))\b/gi
const SED_IN_PLACE =
  /\bsed -i[^\n]{1,1000}?\s["']?([^\s"'<>|;&$`]{1,300}\.md)["']?\s{0,4}(?:$|[;&|\n])/gi
const TEXT_FILE = /\.(?:md(?:\.\w+)?|markdown|txt|json)$/i

/** A file is modified just before the tool's result is recorded. */
export const WRITE_SLACK_MS = 15_000

/** The handoff files that a call writes to: by an edit, or by a redirect in a command. */
export function handoffsWrittenBy(action: Action, cwd: string | null, home: string): string[] {
  return targetsOf(action).flatMap(
    ({ target, wholeText }) => findHandoffTarget(target, wholeText, cwd, home) ?? [],
  )
}

/** The full path of what a call wrote to. Null unless it is a handoff, by its name or its whole text. */
export function findHandoffTarget(
  target: string,
  wholeText: string,
  cwd: string | null,
  home: string,
): string | null {
  const isRelative = !path.win32.isAbsolute(target)
  if (!TEXT_FILE.test(target) || (isRelative && (cwd === null || isForeign(cwd)))) return null
  const file = isRelative ? resolve(target, cwd ?? '', home) : target
  // Folders far above a file say nothing of it: a checkout can itself be called "handoff".
  const nearPath =
    (cwd !== null && !isForeign(file) ? relativeInside(cwd, file) : null) ??
    file.split(/[\\/]/).slice(-2).join('/')
  return isHandoffPath(nearPath) || isTitledHandoff(nearPath, wholeText) ? file : null
}

function targetsOf(action: Action): { target: string; wholeText: string }[] {
  if (action.type === 'edit') {
    return action.files
      .filter((file) => !file.isDeleted)
      .map(({ path: target, changes: [first] }) => ({
        target,
        wholeText: first?.before === null ? first.after : '',
      }))
  }
  if (action.type !== 'command') return []
  const { command } = action
  return [...command.matchAll(REDIRECT), ...command.matchAll(SED_IN_PLACE)].map(
    ([, target = '']) => ({ target, wholeText: '' }),
  )
}

const resolve = (target: string, cwd: string, home: string): string =>
  path.resolve(cwd, expandTilde(target, home))
