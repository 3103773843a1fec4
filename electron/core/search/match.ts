import type { HandoffId } from '../../../shared/models/basics'
import type { MessageKind } from '../db/messages'
import type { Mirror } from '../db/open'
import type { DocumentId } from '../db/passages'
import type { Filters } from './filters'

/** As a `depth`. */
export const EVERY_MESSAGE = Number.MAX_SAFE_INTEGER

/** One run of a query. */
export interface Search {
  mirror: Mirror
  filters: Filters
  /** The transcripts that pass the filters, or null if that is all of them. */
  fileIds: number[] | null
  /** The ids between which all messages lie that can pass. */
  ids: { fromId: number; toId: number }
  /** How many sessions and handoffs to find. */
  wanted: number
  /** The fewest matching messages to look at in an index, if it has that many. */
  depth: number
  /** Those looked up so far. Null for one that cannot be a hit. */
  documents: Map<DocumentId, Document | null>
}

/** A transcript, or a version of a handoff. */
export type Document = {
  id: DocumentId
  /** The session's id or the handoff's path. There is one hit for each. */
  group: string
  atMs: number
  wordCount: number
} & (
  | { role: 'session' | 'subagent' }
  | { role: 'current' | 'earlier' | 'deleted'; handoffId: HandoffId }
)

export interface FoundMessage {
  id: number
  fileId: number
  kind: MessageKind
  /** Of the item that shows it: a result's is its call's. */
  seq: number
}

/** A message that matches. */
export interface Place extends FoundMessage {
  /** How much of the query it holds, up to 1. A rare word counts for more. */
  share: number
  /** How much of it stands close together. Unknown until the message is read. */
  closeShare?: number
  /** It holds the query as typed. */
  isPhrase: boolean
}

export type Match = {
  atMs: number
  missingWords: string[]
} & (
  | {
      kind: 'session'
      sessionId: string
      /** Best first, one for each item. None if only the title matches, or if filters alone were given. */
      places: Place[]
      /** Of the places. Null unless they hold every word, and all were seen. */
      count: number | null
    }
  | { kind: 'handoff'; handoffId: HandoffId }
)
