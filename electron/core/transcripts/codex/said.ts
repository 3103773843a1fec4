import { asObjects, asText, type JsonObject, parseObject } from '../../system/json'
import type { TranscriptEvent } from '../events'
import { splitWrappers, wrapperNotices } from '../wrappers'

/** An editor puts open files and attachments before this line. */
const REQUEST_HEADING = /^#{1,3} My request(?: for [\w ]{1,30})?:/gm
const ANSWERS = /^<send_user_message_question_reply>(.*)<\/send_user_message_question_reply>$/s
/** Closes a conversation that was copied from another agent. */
const IMPORT_MARK = '<EXTERNAL SESSION IMPORTED>'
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
  const heading = [...raw.matchAll(REQUEST_HEADING)].at(-1)
  const request = raw.slice(heading ? heading.index + heading[0].length : 0).trim()
  if (isInjected(request)) return []
  const { wrappers, rest: text } = splitWrappers(request)
  const context = raw.slice(0, heading?.index ?? 0).trim()
  const notices = [
    ...wrapperNotices(
      [context, ...wrappers].filter((one) => one !== '' && answerEvents(one).length === 0),
    ),
    ...wrappers.flatMap(answerEvents),
  ]
  if (text === '' && imageCount === 0) return notices
  const approvesPlan = text === PLAN_APPROVAL
  return [...notices, { kind: 'prompt', text, delivery: 'typed', imageCount, approvesPlan }]
}

/** The answers are the user's words. The questions beside them are the agent's. */
function answerEvents(wrapper: string): TranscriptEvent[] {
  const json = ANSWERS.exec(wrapper)?.[1]
  if (json === undefined) return []
  const answers = asObjects([parseObject(`{"given":${json}}`)?.['given']].flat())
    .map((one) => ({ question: textOf(one['question']), answer: textOf(one['answer']) }))
    .filter(({ answer }) => answer !== '')
  if (answers.length === 0) return []
  const text = answers.map(({ answer }) => answer).join('\n')
  return [{ kind: 'prompt', text, delivery: 'queued', imageCount: 0, answers }]
}

/** Older versions show these as if they were typed. */
const isInjected = (text: string): boolean =>
  /^(<(environment_context|user_instructions|turn_aborted)>|# AGENTS\.md instructions)/.test(text)

/** `message` holds the marks: one sent to the user in mid-turn is labelled a final answer too. */
export function replyEvents(raw: string, message: JsonObject = {}): TranscriptEvent[] {
  const text = raw.replace(APP_DIRECTIVE, '').replace(FILE_LINK, '`$1`').trim()
  const { phase, delivery } = message
  const endsTurn = asText(phase) === null ? null : phase === 'final_answer' && delivery !== 'async'
  return text === '' || text === IMPORT_MARK ? [] : [{ kind: 'reply', text, endsTurn }]
}
