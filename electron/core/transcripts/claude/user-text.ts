import type { Delivery, TranscriptEvent } from '../events'

// Only one user record in sixteen was typed. The rest is told apart by how its text begins,
// since older versions have no field that says who wrote it.

const INJECTED_TAG = /<(system-reminder|ide_[a-z_]+|user-prompt-submit-hook|local-command-caveat)>/g
const PASTE_TAG = /<\/?pasted_content(?: [^<>\n]{0,80})?>/g
const OPENING_TAG = /^<([a-z][a-z_-]*)[ >]/
const ANY_TAG = /<\/?[a-z][a-z_-]*(?: [^<>\n]{0,200})?>/g

const UNTAGGED_INJECTIONS = [
  'Caveat: The messages below were generated',
  'Base directory for this skill',
  'Stop hook feedback:',
  'Operation stopped by hook:',
]
const INTERRUPT = '[Request interrupted by user'
const APPROVED_PLAN = 'Implement the following plan:'
const COMPACTION_SUMMARY = 'This session is being continued from a previous conversation'

/** Reads the text of a user record. Null when nothing in it is worth showing. */
export function readUserText(
  raw: string,
  delivery: Delivery,
  imageCount: number,
): TranscriptEvent | null {
  const text = withoutInjections(raw).replace(PASTE_TAG, '').trim()
  if (text === '' && imageCount === 0) return null
  if (UNTAGGED_INJECTIONS.some((start) => text.startsWith(start))) return null
  if (text.startsWith(INTERRUPT)) return { kind: 'notice', topic: 'interrupt', text }
  if (text.startsWith(COMPACTION_SUMMARY)) return { kind: 'notice', topic: 'summary', text }
  if (text.startsWith(APPROVED_PLAN)) {
    return { kind: 'notice', topic: 'plan', text: text.slice(APPROVED_PLAN.length).trim() }
  }

  switch (OPENING_TAG.exec(text)?.[1]) {
    // A skill or custom command puts its message first, and a built-in one its name.
    case 'command-message':
      return { kind: 'prompt', text: commandLine(text), delivery, imageCount }
    case 'command-name':
      return { kind: 'notice', topic: 'command', text: commandLine(text) }
    case 'local-command-stdout':
    case 'local-command-stderr':
    case 'user-memory-input':
      return notice('command', withoutTags(text))
    case 'bash-input':
      return notice('shell', `! ${withoutTags(text)}`)
    case 'bash-stdout':
    case 'bash-stderr':
      return notice('shell', withoutTags(text))
    case 'task-notification':
    case 'bash-notification':
    case 'agent-notification':
      return notice('task', inside(text, 'summary') ?? withoutTags(text))
    case 'teammate-message':
      return notice('task', withoutTags(text))
    default:
      return { kind: 'prompt', text, delivery, imageCount }
  }
}

function notice(topic: 'command' | 'shell' | 'task', text: string): TranscriptEvent | null {
  return text === '' ? null : { kind: 'notice', topic, text }
}

function commandLine(text: string): string {
  const name = inside(text, 'command-name') ?? inside(text, 'command-message') ?? ''
  return `${name.startsWith('/') ? '' : '/'}${name} ${inside(text, 'command-args') ?? ''}`.trim()
}

function inside(text: string, tag: string): string | null {
  const start = text.indexOf(`<${tag}>`)
  const end = text.lastIndexOf(`</${tag}>`)
  return start < 0 || end < start ? null : text.slice(start + tag.length + 2, end).trim()
}

function withoutTags(text: string): string {
  return text.replace(ANY_TAG, '\n').trim()
}

/** Drops what the CLI or an editor wrapped in tags. A tag that never closes was typed, and stays. */
export function withoutInjections(text: string): string {
  const unclosed = new Set<string>()
  let kept = ''
  let from = 0
  for (const { 1: tag = '', index } of text.matchAll(INJECTED_TAG)) {
    if (index < from || unclosed.has(tag)) continue
    const end = text.indexOf(`</${tag}>`, index)
    if (end < 0) {
      unclosed.add(tag)
      continue
    }
    kept += text.slice(from, index)
    from = end + tag.length + 3
  }
  return kept + text.slice(from)
}
