import { summaryOf } from './calls'
import type { Action, ScriptPart } from './events'
import type { OpenCall } from './turn'

/** Whether a report's absolute path is the one that a script named, perhaps from its folder. */
export function isSamePath(reported: string, named: string): boolean {
  const plain = (file: string): string =>
    `/${file.replaceAll('\\', '/').replace(/^(\.{0,2}\/)+/, '')}`
  return plain(reported).endsWith(plain(named))
}

/**
 * Strikes a reported command or patch off the open script that named it, which then stands for
 * its next part. False if no script named it.
 */
export function takeScriptPart(openCalls: OpenCall[], action: Action): boolean {
  for (const call of openCalls) {
    const parts = call.scriptParts ?? []
    const done = reportedParts(parts, action)
    if (done.length === 0) continue
    call.scriptParts = parts.filter((part) => !done.includes(part))
    const [next] = call.scriptParts
    call.type = next?.type ?? 'other'
    call.summary = next?.subject ?? ''
    return true
  }
  return false
}

function reportedParts(parts: ScriptPart[], action: Action): ScriptPart[] {
  const first = (type: ScriptPart['type'], fits: (subject: string) => boolean): ScriptPart[] =>
    parts.filter((part) => part.type === type && fits(part.subject)).slice(0, 1)
  if (action.type === 'command')
    return first('command', (line) => line === summaryOf(action.command))
  if (action.type !== 'edit') return []
  return action.files.flatMap(({ path }) => first('edit', (named) => isSamePath(path, named)))
}
