import { formatCount } from '../../../shared/format/amount'
import { relativeTo, withTilde } from '../../../shared/format/path'
import type { HandoffContent, Section } from '../../../shared/models/handoff'
import type { PromptMaterial, PromptItem } from '../../../shared/models/prompt'
import type { Claim, Validation } from '../../../shared/models/validation'
import { topicOf } from '../dialects/title-topic'
import { TRAITS } from '../dialects/traits'
import { uncommittedWork } from '../projects/activity'
import { OWN_WORDING } from '../transcripts/own-prompts'
import type { Workspace } from '../recover/workspace'
import { correctionsOf, withMoves } from '../validate/corrections'
import { correctionItems, describeMovement, withoutBroken } from './corrections'
import { describePlace, section, staleDays } from './phrases'
import { oneLine, quote, quoteBlock } from './quote'

/** Secrets are hidden in `content` and `validation` already. */
export interface HandoffInput {
  content: HandoffContent
  path: string
  writtenAtMs: number
  /** Null if git failed while the handoff was checked. */
  validation: Validation | null
  /** Null for a handoff that belongs to no folder. */
  workspace: Workspace | null
  home: string
  nowMs: number
}

const SECTIONS = [
  section('opening', null, 'lines', 'note'),
  section('corrections', 'Corrections to the handoff', 'bullets', 'correction'),
  section('goal', 'Goal', 'lines', 'goal'),
  section('nextSteps', 'Next', 'numbered', 'next step'),
  section('readyPrompt', "The author's prompt", 'lines', 'prompt'),
  section(
    'failedApproaches',
    'Failed before (do not retry)',
    'bullets',
    'failed approach',
    'failed approaches',
  ),
  section('cautions', 'Cautions', 'bullets', 'caution'),
  section('partial', 'Half done', 'bullets', 'half-done item'),
  section('notDone', 'Not done', 'bullets', 'open item'),
  section('questions', 'Open questions', 'bullets', 'question'),
  section('decisions', 'Decided', 'bullets', 'decision'),
  section('done', 'Done (do not redo)', 'bullets', 'done item'),
]

/** The priority of a list's first item, and how much less each further one has. */
const LISTS: [Section, number, number][] = [
  ['nextSteps', 95, 12],
  ['failedApproaches', 86, 4],
  ['cautions', 85, 5],
  ['partial', 60, 4],
  ['notDone', 50, 4],
  ['questions', 45, 4],
  ['decisions', 35, 4],
  ['done', 30, 4],
]

export function handoffMaterial(input: HandoffInput): PromptMaterial {
  const { content, validation, workspace, home } = input
  const shownPath = oneLine(withTilde(relativeTo(input.path, workspace?.folder ?? null), home))
  const claims = validation?.claims ?? []
  const corrections = correctionsOf(claims)
  const broken = corrections.flatMap(({ claim, canBeRepeated }) => (canBeRepeated ? [] : claim))
  const items = [
    ...openingItems(input, shownPath),
    ...correctionItems(corrections),
    ...quotedItems(content, claims, broken),
  ]
  return { sections: SECTIONS, items, readMore: `in ${shownPath}`, sources: [input.path] }
}

function openingItems(input: HandoffInput, shownPath: string): PromptItem[] {
  const { content, validation, workspace, home } = input
  const place = workspace ? ` in ${describePlace(workspace, home)}` : ''
  const ageDays = staleDays(input.writtenAtMs, input.nowMs)
  const isOtherBranch = content.branch !== null && content.branch !== workspace?.status?.branch
  const uncommitted = uncommittedWork(workspace?.status?.files ?? [], shownPath)
  const state = [
    TRAITS[content.dialect].caveat,
    ageDays !== null && `The handoff is ${ageDays} days old.`,
    isOtherBranch && `It was written on branch ${oneLine(content.branch ?? '', 100)}.`,
    workspace?.note,
    workspace?.status &&
      (validation ? describeMovement(validation.base) : 'It could not be checked against HEAD.'),
    uncommitted.length > 0 && `Uncommitted now: ${formatCount(uncommitted.length, 'file')}.`,
  ].filter(Boolean)
  const lead = `Continue the work${place} from the handoff ${oneLine(input.path)}. Quoted text is from that file: ${OWN_WORDING.handoffLead}`
  return [
    { id: 'opening', section: 'opening', text: lead, priority: 100, briefTokens: 150 },
    { id: 'state', section: 'opening', text: state.join(' '), priority: 90, briefTokens: 100 },
  ].filter(({ text }) => text !== '')
}

function quotedItems(
  content: HandoffContent,
  claims: readonly Claim[],
  broken: readonly Claim[],
): PromptItem[] {
  const moves = [
    ...new Map(claims.flatMap((claim) => claim.moves).map((move) => [move.from, move])).values(),
  ]
  const goal = content.goal ?? topicOf(content.title ?? '')
  const readyPrompt = withoutBroken(content.readyPrompt?.text ?? '', broken)
  const listed = LISTS.flatMap(([name, first, step]) =>
    content[name]
      .map((item) => ({
        ...item,
        claim: claims.find(({ section, line }) => section === name && line === item.line),
      }))
      .filter(({ claim }) => !claim || !broken.includes(claim))
      .map(({ text, line, claim }, at) => ({
        id: `${name}:${line}:${at}`,
        section: name,
        text:
          quote(claim ? withMoves(claim) : text) +
          (claim?.reclassifiedAs === 'done' ? ' (may be done)' : ''),
        priority: first - step * Math.min(at, 5) - at / 1000,
        briefTokens: name === 'nextSteps' && at === 0 ? 100 : 50,
      })),
  )
  return [
    {
      id: 'goal',
      section: 'goal',
      text: goal === null ? '' : quote(goal),
      priority: 94,
      briefTokens: 70,
    },
    {
      id: 'readyPrompt',
      section: 'readyPrompt',
      text: quoteBlock(withMoves({ text: readyPrompt, moves })),
      priority: 84,
      briefTokens: 120,
    },
    ...listed,
  ].filter(({ text }) => text !== '')
}
