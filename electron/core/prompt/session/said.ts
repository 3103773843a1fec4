// What the user and the agent said, each thing once.
import { type Finding, type FindingKind, ofKind } from '../../recover/findings/finding'
import { startAndEnd } from '../../recover/findings/quoting'
import { OWN_WORDING } from '../../transcripts/own-prompts'
import { oneLine, quote, quoteBlock } from '../quote'
import { type Entry, entry, type EntryOptions, falling, latestFirst } from './entries'

interface TaskPart {
  lead: string
  priority: number
  briefTokens: number
  /** How it is introduced in the one-line goal, and its room there. */
  inGoal: string
  goalChars: number
}

const part = (
  lead: string,
  priority: number,
  briefTokens: number,
  inGoal = '',
  goalChars = 0,
): TaskPart => ({ lead, priority, briefTokens, inGoal, goalChars })

/** In the order of how much each says about the task. A reply that asked nothing may say little. */
const TASK_PARTS = new Map<FindingKind, TaskPart>([
  ['request', part(OWN_WORDING.request, 99, 270)],
  ['answers', part("It answers the agent's: ", 97, 250, 'answering', 330)],
  ['picked', part('The user had picked: ', 96, 200, 'having picked', 260)],
  ['follows', part('Before that, the user asked: ', 95, 120, 'following', 260)],
  ['began', part('This work began with: ', 86, 110, 'in work that began with', 220)],
  ['saidBefore', part('The agent had just said: ', 89, 250, 'after the agent said', 300)],
  [
    'followsCommitted',
    part('Before the last commit, the user asked: ', 87, 90, 'after a commit that followed', 200),
  ],
])

/** The task on one line: the latest request, what was added to it, and what it leans on. */
export function describeTask(findings: readonly Finding[]): string | null {
  const [request] = ofKind(findings, 'request')
  if (!request) return null
  const added = ofKind(findings, 'added').filter(
    ({ anchor, aside, text }) =>
      aside === null &&
      anchor.seq > request.anchor.seq &&
      !ofKind(findings, 'rule').some((rule) => rule.text === text),
  )
  const context = [...TASK_PARTS]
    .slice(1)
    .flatMap(([kind, { inGoal, goalChars }]) =>
      ofKind(findings, kind).map(
        ({ text }) => `${inGoal} ${quote(startAndEnd([text], goalChars))}`,
      ),
    )
  const then = added.slice(-2).map(({ text }) => `then ${quote(text, 160)}`)
  const notes = context.slice(0, 3).toSpliced(ofKind(findings, 'answers').length, 0, ...then)
  return oneLine(notes.length === 0 ? request.text : `${request.text} (${notes.join('; ')})`, 2000)
}

/** A message keeps its identity as it moves from the task into history, so that it stays unticked. */
const messageOptions = (
  finding: Finding,
): Pick<EntryOptions, 'finding' | 'identity' | 'quote'> => ({
  finding,
  identity: `goal ${finding.anchor.seq}${finding.aside ?? ''}`,
  quote: oneLine(finding.text),
})

export function saidEntries(
  findings: readonly Finding[],
  projectRules: readonly string[],
): Entry[] {
  const rules = ofKind(findings, 'rule')
  const isRule = ({ text }: Finding): boolean =>
    projectRules.includes(oneLine(text)) || rules.some((rule) => rule.text === text)
  return [
    ...findings.flatMap((finding) => {
      const part = TASK_PARTS.get(finding.kind)
      return part
        ? entry('task', part.lead + quote(finding.text), { ...part, ...messageOptions(finding) })
        : []
    }),
    ...latestFirst(
      ofKind(findings, 'added').filter((one) => !isRule(one)),
      (added, rank) =>
        entry('added', withQuestion(added), {
          priority: falling(94, 4, 60, rank),
          briefTokens: 80,
          ...messageOptions(added),
        }),
    ),
    ...ruleEntries(rules, projectRules),
    ...agentEntries(findings),
    ...historyEntries(ofKind(findings, 'closed', 'noted', 'earlier').filter((one) => !isRule(one))),
  ]
}

export const withQuestion = ({ text, aside }: Finding): string =>
  aside === null ? quote(text) : `${quote(text, 300)} (answering ${quote(aside, 160)})`

const NEWEST_RULES = 12
const OLDEST_RULES = 4

/** Those that the user confirmed for the project come first, then the session's own of any age. */
export function ruleEntries(rules: readonly Finding[], projectRules: readonly string[]): Entry[] {
  const toEntry = (text: string, priority: number, finding?: Finding): Entry =>
    entry('rules', quote(text), {
      priority,
      briefTokens: 100,
      finding,
      identity: text,
      quote: oneLine(text),
    })
  const findingFor = (text: string): Finding | undefined =>
    rules.find((rule) => oneLine(rule.text) === text)
  // Hundreds of rules must not crowd out where the work stands.
  const isKeptFirst = (rule: Finding, rank: number): boolean =>
    rank < NEWEST_RULES || rules.indexOf(rule) < OLDEST_RULES
  return [
    ...projectRules.map((text) => toEntry(text, 98.5, findingFor(text))),
    ...latestFirst(
      rules.filter(({ text }) => !projectRules.includes(oneLine(text))),
      (rule, rank) =>
        toEntry(
          rule.text,
          rule.forbids
            ? falling(isKeptFirst(rule, rank) ? 98 : 81, 0, 0, rank)
            : falling(96, 2, 50, rank),
          rule,
        ),
    ),
  ]
}

function agentEntries(findings: readonly Finding[]): Entry[] {
  const replies = ofKind(findings, 'reply')
  const said = [...ofKind(findings, 'summary'), ...replies].sort(
    (a, b) => a.anchor.seq - b.anchor.seq,
  )
  return [
    ...ofKind(findings, 'plan').map((finding) =>
      entry('plan', quoteBlock(finding.text, 1400), {
        priority: 77,
        briefTokens: 130,
        finding,
        identity: `plan ${finding.anchor.seq}`,
      }),
    ),
    ...latestFirst(said, (finding, rank) => {
      const isSummary = finding.kind === 'summary'
      const priority =
        rank === 0 ? 93 : finding === replies[0] || isSummary ? 82 : falling(85, 4, 55, rank)
      return entry(
        'replies',
        (isSummary ? 'Its summary at a compaction: ' : '') + quote(finding.text),
        {
          priority,
          briefTokens: rank === 0 ? 200 : isSummary ? 170 : 95,
          ...messageOptions(finding),
        },
      )
    }),
    ...latestFirst(ofKind(findings, 'deadEnd').slice(-3), (finding, rank) =>
      entry('deadEnds', quote(finding.text), {
        priority: falling(74, 8, 30, rank),
        briefTokens: 80,
        finding,
      }),
    ),
  ]
}

function historyEntries(history: readonly Finding[]): Entry[] {
  const inOrder = history.toSorted((a, b) => a.anchor.seq - b.anchor.seq)
  return latestFirst(inOrder, (finding, rank) => {
    const { kind, text } = finding
    const priority =
      kind === 'noted'
        ? 76
        : kind === 'closed'
          ? falling(45, 2, 10, rank)
          : falling(73, 4, 40, rank)
    return entry(kind === 'closed' ? 'closed' : 'history', quote(text), {
      priority,
      briefTokens: 85,
      ...messageOptions(finding),
    })
  })
}
