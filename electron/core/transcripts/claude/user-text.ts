import type { Delivery, TranscriptEvent } from '../events'
import { openingTagName, splitWrappers, wrapperNotices } from '../wrappers'

type Notice = Extract<TranscriptEvent, { kind: 'notice' }>

// Only one user record in sixteen was typed. The rest is told apart by how its text begins,
// since older versions have no field that says who wrote it.

const INJECTED_TAG = /<(system-reminder|ide_[a-z_]+|user-prompt-submit-hook|local-command-caveat)>/g
const PASTE_TAG = /<\/?pasted_content(?: [^<>\n]{0,80})?>/g
const ANY_TAG = /<\/?[a-z][a-z_-]*(?: [^<>\n]{0,200})?>/g

const UNTAGGED_INJECTIONS = [
  'Caveat: The messages below were generated',
  'Base directory for this skill',
  'Stop hook feedback:',
  'Operation stopped by hook:',
]
const INTERRUPT = '[Request interrupted by user'
const APPROVED_PLAN = 'Implement the following plan:'
/** A built-in command whose words start a turn, unless they only end the goal. */
const SET_GOAL = /^\/goal (?!(?:clear|stop|off|reset|none|cancel|status|pause|resume)$)(.+)/is
const COMPACTION_SUMMARY = 'This session is being continued from a previous conversation'

/** Claude Code's own tags. Each marks a whole message, except the last. */
const OWN_TAGS = new Set([
  ...['command-message', 'command-name', 'local-command-stdout', 'local-command-stderr'],
  ...['user-memory-input', 'bash-input', 'bash-stdout', 'bash-stderr', 'teammate-message'],
  ...['task-notification', 'bash-notification', 'agent-notification', 'pasted_content'],
])

/** Reads the text of a user record: what was wrapped around it, then what it says. */
export function readUserText(
  raw: string,
  delivery: Delivery,
  imageCount: number,
): TranscriptEvent[] {
  const whole = withoutInjections(raw).trim()
  if (UNTAGGED_INJECTIONS.some((start) => whole.startsWith(start))) return []
  const own = readOwnMessage(whole, delivery, imageCount)
  if (own) return own
  const { wrappers, rest } = splitWrappers(whole, OWN_TAGS)
  const said = readOwnMessage(rest, delivery, imageCount) ?? readTyped(rest, delivery, imageCount)
  return [...wrapperNotices(wrappers), ...said]
}

function readTyped(marked: string, delivery: Delivery, imageCount: number): TranscriptEvent[] {
  const pieces = marked.split(PASTE_TAG)
  const text = pieces.join('').trim()
  if (text === '' && imageCount === 0) return []
  const tags = marked.match(PASTE_TAG) ?? []
  const pasted = tags.flatMap((tag, at) =>
    tag.startsWith('</') ? [] : pieces[at + 1]?.trim() || [],
  )
  return [{ kind: 'prompt', text, delivery, imageCount, ...(pasted.length > 0 && { pasted }) }]
}

/** Null for a text that Claude Code did not write itself. */
function readOwnMessage(
  text: string,
  delivery: Delivery,
  imageCount: number,
): TranscriptEvent[] | null {
  if (text.startsWith(INTERRUPT)) return notice('interrupt', text)
  if (text.startsWith(COMPACTION_SUMMARY)) return notice('summary', text)
  if (text.startsWith(APPROVED_PLAN)) return notice('plan', text.slice(APPROVED_PLAN.length).trim())

  switch (openingTagName(text)) {
    // A skill or custom command puts its message first, and a built-in one its name.
    case 'command-message':
      return readTyped(commandLine(text), delivery, imageCount)
    case 'command-name': {
      const line = commandLine(text)
      const goal = SET_GOAL.exec(line)?.[1]
      return goal === undefined ? notice('command', line) : readTyped(goal, delivery, imageCount)
    }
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
      return null
  }
}

function notice(topic: Notice['topic'], text: string): TranscriptEvent[] {
  return text === '' ? [] : [{ kind: 'notice', topic, text }]
}

/** A line of introduction, then a block that names its sender in attributes. */
const RELAYED = /^[^\n<]{1,200}:\s*\n<([a-z]+[_-][\w-]{1,60}) [\w-]{1,40}="[^<>]{0,2000}>/

/** Tells a message that another agent sent, where its record does not say who wrote it. */
export function isRelayed(text: string): boolean {
  const tag = RELAYED.exec(text)?.[1]
  return tag !== undefined && tag !== 'pasted_content' && text.includes(`</${tag}>`)
}

/** The text as it stood in the queue, where a shell escape has no tags yet. */
export function queueText(raw: string): string {
  const text = withoutInjections(raw).trim()
  return text.startsWith('<bash-input>') ? (inside(text, 'bash-input') ?? text) : text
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

export function withoutTags(text: string): string {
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
