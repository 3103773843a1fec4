// What a session is called: the name that its agent has for it, else its first telling request.
import { shorten } from '../../../shared/shorten'
import type { Entry, TranscriptEvent } from './events'
import type { Facts } from './facts'
import { firstLine } from './first-line'
import { withoutOwnPrompt } from './own-prompts'
import { proseLines, SAYS_SOMETHING_FROM, splitMessage, wordingSize } from './own-words'

export interface Titles {
  user?: string
  generated?: string
  summary?: string
  /** How the request that names the session begins. */
  opening?: string
  /** Set while the opening says too little, so that a later request may take its place. */
  isWeak?: boolean
  /** The agent's answer to an opening without words: a bare slash command, or an attachment. */
  answer?: { text: string; promptCount: number }
}

/** Longer than any title shown, so that a secret is hidden before the title is cut. */
export const MAX_TITLE_CHARS = 600
const GREETING_SIZE = 12
/** A title takes in further lines until it says this much. */
const TELLING_SIZE = 40
/** Enough to get past most pastes, to what was typed after them. */
const READ_CHARS = 64_000
/** Slash commands with their flags. */
const COMMANDS = /^(?:\/[\w:.-]+(?:\s+--?[\w-]+)*(?:\s+|$))+/

/** A message this short, on which the agent used no tool, asked for no work. */
export const isGreeting = (text: string, hasUsedTools: boolean): boolean =>
  !hasUsedTools && wordingSize(text) <= GREETING_SIZE

export function transcriptTitle({ titles }: Facts): string | null {
  const { user, generated, summary, opening, answer } = titles
  const quoted = [opening, answer?.text].filter(Boolean).join(': ')
  return user ?? generated ?? summary ?? (quoted || null)
}

/** Call it once `facts` has counted the event. */
export function noteOpening(facts: Facts, { isSubagent }: Entry, event: TranscriptEvent): void {
  const { titles } = facts
  if (titles.opening !== undefined && (!titles.isWeak || isSubagent)) return
  if (event.kind === 'reply') return noteAnswer(facts, event)
  if (event.kind !== 'prompt' && event.kind !== 'notice') return
  const topic = event.kind === 'notice' ? event.topic : null
  if (topic === null && !isSubagent) return noteRequest(facts, event.text)
  if (topic === 'plan') return settle(facts, event.text.replace(/^#+\s*(Plan\s*:\s*)?/, ''))
  if (topic === null || (topic === 'brief' && facts.exchangeCount === 0)) settle(facts, event.text)
}

/** For a plan or another agent's brief, which opens with its subject. */
function settle(facts: Facts, text: string): void {
  const opening = firstLine(text, MAX_TITLE_CHARS)
  if (opening !== '') replaceOpening(facts, opening, false)
}

function noteRequest(facts: Facts, text: string): void {
  const { typed, pasted } = splitMessage(
    (withoutOwnPrompt(text)?.text ?? text).slice(0, READ_CHARS),
  )
  const isBareCommand = typed[0]?.trim().replace(COMMANDS, '') === ''
  const opening = isBareCommand ? firstLine(text, MAX_TITLE_CHARS) : tellingStart(typed, pasted[0])
  if (opening === '') return
  const size = wordingSize(opening.replace(COMMANDS, ''))
  const isBetter = facts.editCount === 0 && size >= SAYS_SOMETHING_FROM
  if (isBetter || isGreeting(facts.titles.opening ?? '', facts.toolCallCount > 0))
    replaceOpening(facts, opening, isBareCommand || isGreeting(opening, false))
  // The agent used tools before anything was typed, and has not answered yet.
  else if (facts.titles.opening === undefined && !facts.titles.answer)
    replaceOpening(facts, opening, true)
}

function replaceOpening(facts: Facts, opening: string, isWeak: boolean): void {
  const { answer, isWeak: wasWeak, ...names } = facts.titles
  facts.titles = { ...names, opening, ...(isWeak && { isWeak }) }
}

/** The reply that closes a turn says what was done. Until it comes, the first one stands in. */
function noteAnswer(
  { titles, promptCount }: Facts,
  { text, endsTurn }: Extract<TranscriptEvent, { kind: 'reply' }>,
): void {
  const { opening = '', answer } = titles
  if (opening.replace(COMMANDS, '') !== '') return
  if (answer && (answer.promptCount !== promptCount || endsTurn === false)) return
  const [beforeTable = ''] = text.slice(0, READ_CHARS).split(/^\|/m, 1)
  const said = tellingStart(proseLines(beforeTable))
  if (said !== '') titles.answer = { text: said.replace(/:$/, ''), promptCount }
}

/** The first line, with those after it while it is short or only introduces them. */
function tellingStart(lines: readonly string[], pasted?: string): string {
  const isIntroduction = (text: string): boolean => text === '' || /[:：]\\?$/.test(text)
  const joined = (text: string, line: string): string =>
    `${text.replace(/\\$/, '')} ${firstLine(line.replace(/^\s*#+\s+/, ''), MAX_TITLE_CHARS)}`.trim()
  let start = ''
  for (const line of lines) {
    if (wordingSize(start) >= TELLING_SIZE && !isIntroduction(start)) break
    start = joined(start, line)
  }
  if (pasted !== undefined && isIntroduction(start)) start = joined(start, pasted)
  return shorten(start.replace(/\\$/, ''), MAX_TITLE_CHARS)
}
