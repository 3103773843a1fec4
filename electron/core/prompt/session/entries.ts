import type { DraftItem } from '../../../../shared/models/recovery'
import type { Place } from '../../recover/log/steps'
import { hash } from '../../transcripts/message-key'
import { section } from '../outline'

export const SECTIONS = [
  section('opening', null, 'lines', 'note'),
  section('goal', 'Goal', 'lines', 'request'),
  section('instructions', 'Standing instructions', 'bullets', 'instruction'),
  section('remarks', 'The user also said (may be done or outdated)', 'bullets', 'earlier message'),
  section('plan', 'Approved plan', 'lines', 'plan'),
  section('decisions', 'Decided', 'bullets', 'decision'),
  section('applied', 'Already applied (do not redo)', 'bullets', 'applied file'),
  section('unchecked', 'Edited (could not be checked)', 'bullets', 'unchecked file'),
  section('notApplied', 'Not applied', 'bullets', 'lost edit'),
  section('otherChanges', 'Other uncommitted changes', 'bullets', 'other change'),
  section('deadEnds', 'Tried and dropped', 'bullets', 'dead end'),
  section('reply', 'Last reply', 'lines', 'reply', 'replies'),
  section('questions', 'Waiting for the user to answer', 'bullets', 'question'),
  section('next', 'Next', 'numbered', 'open task'),
  section('closing', null, 'lines', 'note'),
]

/** An item before it is known whether it fits. */
export type Entry = Omit<DraftItem, 'state' | 'isBeforeCompaction'>

export interface EntryOptions {
  priority: number
  briefTokens?: number
  place?: Place | undefined
  /** What stays the same about it from one reading to the next. Its text, unless given. */
  identity?: string
}

export function entry(
  section: string,
  text: string,
  { priority, briefTokens = 50, place, identity = text }: EntryOptions,
): Entry {
  return {
    id: `${section}-${hash(identity).toString(36)}`,
    section,
    text,
    priority,
    briefTokens,
    anchor: place?.anchor ?? null,
    at: place?.atMs ? new Date(place.atMs).toISOString() : null,
  }
}

/** A priority that falls from `first` to `floor` along a list, and keeps its order after that. */
export function falling(first: number, step: number, floor: number, rank: number): number {
  return Math.max(first - step * rank, floor) - rank / 10_000
}
