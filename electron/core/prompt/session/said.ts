import { type Finding, type FindingKind, ofKind } from '../../recover/findings/finding'
import { OPENS_WITH_PROHIBITION } from '../../recover/findings/phrases'
import { gist, quote, quoteBlock } from '../quote'
import { countTokens } from '../tokens'
import { type Entry, entry, falling } from './entries'

const MOST_OF_A_KIND = 8
const GOAL_TOKENS = 130
/** A reply this short from before the latest request was only a remark on the way. */
const REMARK_CHARS = 80

const isSamePlace = (a: Finding, b: Finding): boolean => a.anchor.seq === b.anchor.seq

/** Quotes what the user and the agent said, each thing once. */
export function saidEntries(findings: readonly Finding[]): Entry[] {
  const [goal] = ofKind(findings, 'goal')
  const prohibitions = ofKind(findings, 'prohibition')
  const requests = [
    ...ofKind(findings, 'goal'),
    ...ofKind(findings, 'request').filter(
      ({ text }) => !prohibitions.some((one) => one.text === text),
    ),
    ...ofKind(findings, 'earlierGoal'),
  ]
  const decisions = ofKind(findings, 'decision')
    .filter((decision) => !requests.some((request) => isSamePlace(request, decision)))
    .slice(-MOST_OF_A_KIND)
  const isQuoted = (instruction: Finding): boolean => {
    const { kind, text, aside } = instruction
    const within = [...requests, ...decisions].find((other) => isSamePlace(other, instruction))
    if (aside !== null) return false
    if (!within) return text === goal?.text
    if (kind === 'rule')
      return within.kind === 'goal'
        ? countTokens(within.text) <= GOAL_TOKENS
        : within.kind === 'request' && within.text === text
    return kind !== 'prohibition' || text === goal?.text
  }
  const instructions = ofKind(findings, 'prohibition', 'rule', 'likelyRule', 'remark').filter(
    (instruction) => !isQuoted(instruction),
  )
  return [
    ...requests.map((request) => requestEntry(request, instructions)),
    ...instructionEntries(instructions, goal),
    ...latestFirst(decisions, (decision, rank) =>
      entry('decisions', withQuestion(decision), {
        priority: falling(52, 6, 15, rank),
        briefTokens: 60,
        place: decision,
      }),
    ),
    ...latestFirst(ofKind(findings, 'deadEnd').slice(-MOST_OF_A_KIND), (deadEnd, rank) =>
      entry('deadEnds', quote(deadEnd.text, 400), {
        priority: falling(76, 8, 30, rank),
        place: deadEnd,
      }),
    ),
    ...lastWordEntries(findings),
  ]
}

/** Keeps their order, and ranks them from the last. */
function latestFirst(
  findings: Finding[],
  toEntry: (finding: Finding, rank: number) => Entry,
): Entry[] {
  return findings.map((finding, at) => toEntry(finding, findings.length - 1 - at))
}

function withQuestion({ text, aside }: Finding): string {
  const answer = quote(gist(text, 500))
  return aside === null ? answer : `${answer} (answering ${quote(aside, 200)})`
}

function requestEntry(request: Finding, instructions: Finding[]): Entry {
  const common = { place: request, identity: `${request.kind} ${request.anchor.seq}` }
  if (request.kind === 'request') {
    const text = `Latest request: ${withQuestion(request)}`
    return entry('goal', text, { ...common, priority: 88, briefTokens: 90 })
  }
  // Prohibitions have a section of their own, where one that was lifted says so.
  const asked = instructions
    .filter((rule) => isSamePlace(rule, request) && rule.text !== request.text)
    .filter(({ text, aside }) => aside !== null || OPENS_WITH_PROHIBITION.test(text))
    .reduce((rest, { text }) => rest.replace(text, '…'), request.text)
    .replace(/…(\s*…)+/g, '…')
    .replace(/\s…$/, '')
  return request.kind === 'goal'
    ? entry('goal', quote(gist(asked, 700)), {
        ...common,
        priority: 98,
        briefTokens: GOAL_TOKENS + 2,
      })
    : entry('goal', `Earlier topic: ${quote(gist(asked, 160))}`, { ...common, priority: 64 })
}

export function instructionText(
  { text, aside }: Finding,
  toText: (text: string) => string,
): string {
  return aside === null ? toText(text) : `${toText(text)} Changed later by: ${toText(aside)}`
}

/** Clear prohibitions of any age come first, then the recent. */
function instructionEntries(instructions: Finding[], goal: Finding | undefined): Entry[] {
  const kinds = (...wanted: FindingKind[]): Finding[] => ofKind(instructions, ...wanted)
  const toEntry = (section: string, finding: Finding, priority: number): Entry => {
    const mark = finding.kind === 'likelyRule' ? ' (uncertain)' : ''
    const isLifted = finding.aside !== null
    return entry(section, instructionText(finding, (text) => quote(text, 500)) + mark, {
      priority: isLifted ? Math.min(priority, 70) : priority,
      // A rule cut off from what lifted it would mislead.
      briefTokens: isLifted ? 300 : 90,
      place: finding,
      identity: finding.text,
    })
  }
  const remarks = kinds('remark').filter(
    ({ anchor }) =>
      anchor.seq > (goal?.anchor.seq ?? -1) || kinds('remark').length <= MOST_OF_A_KIND,
  )
  return [
    ...latestFirst(kinds('prohibition'), (one, rank) =>
      toEntry('instructions', one, falling(96, 0, 96, rank)),
    ),
    ...latestFirst(kinds('rule'), (one, rank) =>
      toEntry('instructions', one, falling(92, 1.5, 40, rank)),
    ),
    ...latestFirst(kinds('likelyRule').slice(-3 * MOST_OF_A_KIND), (one, rank) =>
      toEntry('instructions', one, falling(84, 3, 25, rank)),
    ),
    ...latestFirst(remarks.slice(-MOST_OF_A_KIND), (one, rank) =>
      toEntry('remarks', one, falling(62, 6, 10, rank)),
    ),
  ]
}

function lastWordEntries(findings: readonly Finding[]): Entry[] {
  const hasOpenTasks = ofKind(findings, 'openTask', 'startedTask').length > 0
  const questions = ofKind(findings, 'question')
  const lastSaid = ofKind(findings, 'goal', 'request').at(-1)?.anchor.seq ?? -1
  return findings.flatMap((place) => {
    const { kind, text, anchor } = place
    if (kind === 'question') return entry('questions', quote(text, 300), { priority: 80, place })
    if (kind === 'plan') {
      return entry('plan', quoteBlock(proseOf(text), 1200), {
        priority: 66,
        briefTokens: 120,
        place,
      })
    }
    if (kind === 'summary') {
      const summary = `From the session's own summary:\n${quoteBlock(text, 1500)}`
      return entry('goal', summary, { priority: 90, briefTokens: 200, place })
    }
    if (kind !== 'reply' || hasOpenTasks) return []
    const told = questions.reduce((rest, question) => rest.replace(question.text, ''), text)
    if (told.trim().length <= (anchor.seq < lastSaid ? REMARK_CHARS : 0)) return []
    const when = anchor.seq < lastSaid ? 'Before the latest request:\n' : ''
    const reply = when + quoteBlock(proseOf(told), 800)
    return entry('reply', reply, { priority: when ? 42 : 72, briefTokens: 90, place })
  })
}

/** Long code and tables cost much, and say little once they are cut. */
function proseOf(markdown: string): string {
  return markdown
    .split(/^ {0,8}```.*$/m)
    .map((part, at) => (at % 2 === 0 || part.length < 120 ? part : '…'))
    .join('')
    .replace(/^(\|.*\n?)+/gm, '…\n')
    .replace(/^-{3,}$/gm, '')
    .replace(/\s…(?=\n)/g, ' …')
}
