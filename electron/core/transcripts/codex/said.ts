import { asObjects, asText } from '../../system/json'
import type { TranscriptEvent } from '../events'
import { splitWrappers, wrapperNotices } from '../wrappers'

/** An editor puts open files and attachments before this line. */
const REQUEST_HEADING = '## My request for Codex:'
/** What Codex sends when the user accepts a proposed plan. */
const PLAN_APPROVAL = 'Implement the plan.'

/** Lines such as `::git-push{…}` are orders to Codex's desktop app, which does not show them. */
const APP_DIRECTIVE = /^::(?:git-[a-z-]{1,30}|archive(?:-thread)?)\{.*\}$/gm
/** Codex links each file that it names to its absolute path, which only doubles it. */
const FILE_LINK = /\[`?([^[\]`\n]{1,300})`?\]\(\/[^()[\n]{1,500}\)/g

/** Content is a string or a list of blocks. */
export function textOf(content: unknown): string {
  if (typeof content === 'string') return content
  return asObjects(content)
    .flatMap((block) => asText(block['text']) ?? [])
    .join('\n')
}

export function promptEvents(raw: string, imageCount: number): TranscriptEvent[] {
  const headingAt = raw.lastIndexOf(REQUEST_HEADING)
  const request = raw.slice(headingAt < 0 ? 0 : headingAt + REQUEST_HEADING.length).trim()
  if (isInjected(request)) return []
  const { wrappers, rest: text } = splitWrappers(request)
  const notices = wrapperNotices(wrappers)
  if (text === '' && imageCount === 0) return notices
  const approvesPlan = text === PLAN_APPROVAL
  return [...notices, { kind: 'prompt', text, delivery: 'typed', imageCount, approvesPlan }]
}

/** Older versions show these as if they were typed. */
const isInjected = (text: string): boolean =>
  /^(<(environment_context|user_instructions|turn_aborted)>|# AGENTS\.md instructions)/.test(text)

export function replyEvents(raw: string, phase: unknown): TranscriptEvent[] {
  const text = raw.replace(APP_DIRECTIVE, '').replace(FILE_LINK, '`$1`').trim()
  const endsTurn = asText(phase) === null ? null : phase === 'final_answer'
  return text === '' ? [] : [{ kind: 'reply', text, endsTurn }]
}
