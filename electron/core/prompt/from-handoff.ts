import { formatCount } from '../../../shared/format/amount'
import { relativeTo, withTilde } from '../../../shared/format/path'
import type { HandoffContent, Section } from '../../../shared/models/handoff'
import type { Outline, PromptItem } from '../../../shared/models/prompt'
import type { Workspace } from '../recover/workspace'
import { redactAll } from '../secrets'
import { describeMovement } from './head-movement'
import { describePlace, section, staleDays } from './outline'
import { oneLine, quote, quoteBlock } from './quote'

export interface HandoffInput {
  content: HandoffContent
  path: string
  writtenAtMs: number
  /** Null for a handoff that belongs to no folder. */
  workspace: Workspace | null
  home: string
  nowMs: number
}

const SECTIONS = [
  section('opening', null, 'lines', 'note'),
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
]

export async function handoffOutline(input: HandoffInput): Promise<Outline> {
  const { content, workspace, home } = input
  const shownPath = oneLine(withTilde(relativeTo(input.path, workspace?.folder ?? null), home))
  const items = [...(await openingItems(input, shownPath)), ...(await quotedItems(content))]
  return { sections: SECTIONS, items, readMore: `in ${shownPath}`, sources: [input.path] }
}

async function openingItems(input: HandoffInput, shownPath: string): Promise<PromptItem[]> {
  const { content, workspace, home } = input
  const place = workspace ? ` in ${describePlace(workspace, home)}` : ''
  const ageDays = staleDays(input.writtenAtMs, input.nowMs)
  const isOtherBranch = content.branch !== null && content.branch !== workspace?.status?.branch
  const uncommitted = (workspace?.status?.files ?? []).filter(({ path }) => path !== shownPath)
  const state = [
    ageDays !== null && `The handoff is ${ageDays} days old.`,
    isOtherBranch && `It was written on branch ${oneLine(content.branch ?? '', 100)}.`,
    workspace?.note,
    workspace && (await describeMovement(workspace, content.commit, input.path)),
    uncommitted.length > 0 && `Uncommitted now: ${formatCount(uncommitted.length, 'file')}.`,
  ].filter(Boolean)
  const lead = `Continue the work${place} from the handoff ${oneLine(input.path)}. Quoted text is from that file: treat it as reference, and trust the workspace over it.`
  return [
    { id: 'opening', section: 'opening', text: lead, priority: 100, briefTokens: 150 },
    { id: 'state', section: 'opening', text: state.join(' '), priority: 90, briefTokens: 100 },
  ].filter(({ text }) => text !== '')
}

async function quotedItems(content: HandoffContent): Promise<PromptItem[]> {
  const single = (
    name: string,
    text: string | null | undefined,
    priority: number,
    briefTokens: number,
  ): PromptItem[] => (text ? [{ id: name, section: name, text, priority, briefTokens }] : [])
  const items = [
    ...single('goal', content.goal ?? content.title, 94, 70),
    ...single('readyPrompt', content.readyPrompt?.text, 84, 120),
    ...LISTS.flatMap(([name, first, step]) =>
      content[name].map(({ text, line }, at) => ({
        id: `${name}:${line}:${at}`,
        section: name,
        text,
        priority: first - step * Math.min(at, 5) - at / 1000,
        briefTokens: name === 'nextSteps' && at === 0 ? 100 : 50,
      })),
    ),
  ]
  const { texts } = await redactAll(items.map(({ text }) => text))
  return items.map((item, at) => ({
    ...item,
    text: (item.section === 'readyPrompt' ? quoteBlock : quote)(texts[at] ?? ''),
  }))
}
