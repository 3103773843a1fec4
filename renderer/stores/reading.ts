// Where the user is in each conversation. It is kept here, so that it outlives the view.
import { create } from 'zustand'
import type { SessionId } from '../../shared/models/basics'
import type { Anchor } from '../../shared/models/conversation'

/** What is in view: an end, the target once it is drawn, or an item and how far down it starts. */
export type Bookmark = 'start' | 'end' | 'target' | { seq: number; topPx: number }

/** The item that the user was led to, which is open and whole. */
export interface Target {
  anchor: Anchor
  /** The words to mark. */
  terms: string[]
  /** Which of the item's marks is meant. Null is where most of them stand together. */
  markIndex: number | null
  /** The line that a list of results showed, whose mark goes before all others. */
  snippet?: string
}

/** What the find bar steps through: a text as it was typed there, or the matches of a search. */
export interface Find {
  by: 'text' | 'search'
  text: string
}

export interface Reading {
  /** Null is the session's own conversation. */
  subagent: string | null
  /** By subagent, with the session's own under the empty name. */
  bookmarks: Record<string, Bookmark>
  /** The parts that the user has opened or closed. */
  folds: Record<string, boolean>
  target: Target | null
  find: Find | null
  /** Counts requests to scroll to the bookmark. */
  moves: number
  /** Counts those moves that Back undoes. */
  leaps: number
}

const UNREAD: Reading = {
  subagent: null,
  bookmarks: {},
  folds: {},
  target: null,
  find: null,
  moves: 0,
  leaps: 0,
}

export const useReadings = create<Partial<Record<SessionId, Reading>>>()(() => ({}))

export const currentReading = (id: SessionId): Reading => useReadings.getState()[id] ?? UNREAD

export const useReading = <Part>(id: SessionId, pick: (reading: Reading) => Part): Part =>
  useReadings((readings) => pick(readings[id] ?? UNREAD))

export const shownBookmark = ({ bookmarks, subagent }: Reading): Bookmark | undefined =>
  bookmarks[subagent ?? '']

function change(id: SessionId, changes: (reading: Reading) => Partial<Reading>): void {
  const reading = currentReading(id)
  useReadings.setState({ [id]: { ...reading, ...changes(reading) } })
}

export const resetReadings = (): void => useReadings.setState({}, true)

export function restoreReading(id: SessionId, saved: Reading = UNREAD): void {
  change(id, ({ moves }) => ({ ...saved, moves: moves + 1 }))
}

/** Records where the view is, and moves nothing. */
export function noteBookmark(id: SessionId, subagent: string | null, bookmark: Bookmark): void {
  change(id, ({ bookmarks }) => ({ bookmarks: { ...bookmarks, [subagent ?? '']: bookmark } }))
}

export function moveToEdge(id: SessionId, edge: 'start' | 'end'): void {
  noteBookmark(id, currentReading(id).subagent, edge)
  change(id, ({ moves }) => ({ moves: moves + 1 }))
}

export function visitSubagent(id: SessionId, subagent: string | null): void {
  change(id, ({ leaps }) => ({ subagent, leaps: leaps + 1 }))
}

export const foldKey = ({ subagent, seq }: Anchor): string => `${subagent ?? ''} ${seq}`

export const rewoundKey = (fromSeq: number): string => `rewound ${fromSeq}`

/** Brings an item into view, as one of many steps through matches. */
export function stepTo(id: SessionId, target: Target): void {
  const { subagent } = target.anchor
  noteBookmark(id, subagent, 'target')
  change(id, ({ folds, moves }) => ({
    subagent,
    target,
    // Nothing that the user has closed may hide it.
    folds: Object.fromEntries(Object.entries(folds).filter(([, isOpen]) => isOpen)),
    moves: moves + 1,
  }))
}

/** Brings an item into view, from elsewhere, such as a search that found it. */
export function leapTo(
  id: SessionId,
  anchor: Anchor,
  found?: { query: string; terms: string[]; snippet: string },
): void {
  stepTo(id, { anchor, terms: found?.terms ?? [], markIndex: null, snippet: found?.snippet })
  const find: Find | null = found ? { by: 'search', text: found.query } : null
  change(id, ({ leaps }) => ({ find, leaps: leaps + 1 }))
}

export function setFold(id: SessionId, key: string, isOpen: boolean): void {
  change(id, ({ folds }) => ({ folds: { ...folds, [key]: isOpen } }))
}

/** The marks go with the find that they belong to, but what it opened stays open. */
export function setFind(id: SessionId, find: Find | null): void {
  change(id, ({ target }) => ({ find, target: target && { ...target, terms: [] } }))
}
