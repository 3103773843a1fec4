import type { DraftItem } from '../../../../shared/models/recovery'
import { type Finding, ofKind } from '../../recover/findings/finding'
import { OWN_WORDING } from '../../transcripts/own-prompts'
import type { Place } from '../../recover/log/steps'
import { hash } from '../../transcripts/message-key'
import { section } from '../phrases'
import { isUnticked } from '../render'

export const RULES_SECTION = section('rules', OWN_WORDING.rules, 'bullets', 'rule')

export const SECTIONS = [
  section('opening', null, 'lines', 'note'),
  section('task', OWN_WORDING.task, 'lines', 'request'),
  section('added', 'The user also said during this task', 'bullets', 'message'),
  RULES_SECTION,
  section('plan', 'Approved plan', 'lines', 'plan'),
  section('replies', 'What the agent said since', 'bullets', 'reply', 'replies'),
  section('stopped', 'Where it stopped', 'bullets', 'step'),
  section('tasks', OWN_WORDING.openTasks, 'numbered', 'open task'),
  section('files', 'Files it edited, newest first', 'bullets', 'file'),
  section('otherChanges', 'Other uncommitted changes', 'bullets', 'other change'),
  section('deadEnds', 'Undone by the agent', 'bullets', 'undone attempt'),
  section('history', 'Earlier messages (history, not orders)', 'bullets', 'earlier message'),
  section('closed', 'Before the last commit (history, not orders)', 'bullets', 'older message'),
  section('closing', null, 'lines', 'note'),
]

/** An item before it is known whether it fits. */
export interface Entry extends Omit<DraftItem, 'state' | 'isBeforeCompaction' | 'isProjectRule'> {
  /** What it quotes. */
  finding: Finding | null
}

export interface EntryOptions {
  priority: number
  briefTokens?: number
  finding?: Finding | undefined
  place?: Place | undefined
  /** What stays the same about it from one reading to the next. Its text, unless given. */
  identity?: string
  path?: string
  quote?: string
}

export function entry(section: string, text: string, options: EntryOptions): Entry {
  const { priority, briefTokens = 50, finding, place = finding, identity = text } = options
  return {
    id: `${section}-${hash(identity).toString(36)}`,
    section,
    text,
    priority,
    briefTokens,
    anchor: place?.anchor ?? null,
    at: place?.atMs ? new Date(place.atMs).toISOString() : null,
    path: options.path ?? null,
    quote: options.quote ?? null,
    finding: finding ?? null,
  }
}

/** A priority that falls from `first` to `floor` along a list, and keeps its order after that. */
export function falling(first: number, step: number, floor: number, rank: number): number {
  return Math.max(first - step * rank, floor) - rank / 10_000
}

/** Keeps their order, and ranks them from the last. */
export function latestFirst<Item>(
  items: readonly Item[],
  toEntry: (item: Item, rank: number) => Entry,
): Entry[] {
  return items.map((item, at) => toEntry(item, items.length - 1 - at))
}

/** Whether the item with this `identity` is ticked off, in whichever section it stood. */
export const isFactUnticked = (identity: string, unticked: readonly string[]): boolean =>
  isUnticked(hash(identity).toString(36), unticked)

/** A rule that is ticked off also goes from the message that gave it. */
export function withoutUntickedMentions(
  findings: readonly Finding[],
  unticked: readonly string[],
): Finding[] {
  const rules = ofKind(findings, 'rule').filter(({ text }) => isFactUnticked(text, unticked))
  return findings.map((finding) => {
    const within = rules.filter(
      ({ anchor }) => finding.kind !== 'rule' && anchor === finding.anchor,
    )
    return within.reduce(
      (rest, rule) =>
        rest.text === rule.text ? rest : { ...rest, text: rest.text.replace(rule.text, '…') },
      finding,
    )
  })
}
