// Where one term is used, and how much.
import type { MessageKind } from '../db/messages'
import { type DocumentId, forEachDocument, type PassageRows, rowsMatching } from '../db/passages'
import { END_OF_TIME_MS } from './filters'
import type { FoundMessage, Search } from './match'
import { matchingHandoffs, sampleMessages } from './samples'
import { Tally } from './tally'
import type { Term } from './terms'
import type { Together } from './together'

export interface Usage {
  term: Term
  /** The weighted number of uses in prose or a handoff, and in tool text. */
  inProse: Tally
  inTools: Tally
  /** The passages that hold it, for each spelling. Some are of documents that the filters stop. */
  passages: PassageRows[]
  /** The messages that were looked at one by one. */
  messages: FoundMessage[]
  /** A document that is not listed here lacks it. */
  isComplete: boolean
}

/** What one message counts for. Prose is weighed as it is in passages. */
export const MESSAGE_WEIGHTS: Record<MessageKind, number> = {
  title: 3,
  prompt: 3,
  plan: 2,
  reply: 1,
  call: 0.9,
  failure: 0.9,
  thinking: 0.6,
  result: 0.3,
  notice: 0.3,
  compaction: 0.1,
}
export const isProse = ({ kind }: Pick<FoundMessage, 'kind'>): boolean => MESSAGE_WEIGHTS[kind] >= 1

const HANDOFF_WEIGHT = 2
const COMPLETION_WEIGHT = 0.3

export function findUsage(search: Search, term: Term, together: Together): Usage {
  const { mirror, filters, fileIds } = search
  const usage: Usage = {
    term,
    inProse: new Tally(),
    inTools: new Tally(),
    passages: [],
    messages: [],
    isComplete: true,
  }
  // A passage knows neither who spoke nor when.
  const trustsPassages =
    filters.messageKinds === null && filters.fromMs === 0 && filters.toMs === END_OF_TIME_MS
  const files = fileIds && new Set(fileIds)
  const isInScope = (id: DocumentId): boolean =>
    id < 0 ? filters.wantsHandoffs : filters.wantsSessions && (files?.has(id) ?? true)

  for (const { expression, isInPassages, isInToolText, isCompletion } of term.spellings) {
    const factor = isCompletion ? COMPLETION_WEIGHT : 1
    if (isInPassages && trustsPassages) {
      const rows = rowsMatching(mirror, expression)
      usage.passages.push(rows)
      forEachDocument(rows, factor, (id, uses) => {
        if (isInScope(id)) usage.inProse.raise(id, uses)
      })
      // The tool text of a word that all prose has adds little, at a high price.
      usage.isComplete &&= term.isRare
      if (!term.isRare) continue
    }
    for (const index of ['proseIndex', 'toolIndex'] as const) {
      if (index === 'toolIndex' && !isInToolText) continue
      // More messages than fill the page hold every term, so those with one of them add nothing.
      if (together.unfinished.includes(index)) {
        usage.isComplete = false
        continue
      }
      const { messages, isComplete } = sampleMessages(
        { ...search, wanted: 1 },
        { index, expression },
      )
      keepHigher(index === 'toolIndex' ? usage.inTools : usage.inProse, weigh(messages, factor))
      usage.messages = usage.messages.concat(messages)
      usage.isComplete &&= isComplete
    }
    for (const id of matchingHandoffs(search, expression))
      usage.inProse.raise(id, factor * HANDOFF_WEIGHT)
  }
  return usage
}

export function weigh(messages: readonly FoundMessage[], factor: number): Map<DocumentId, number> {
  const uses = new Map<DocumentId, number>()
  for (const { fileId, kind } of messages)
    uses.set(fileId, (uses.get(fileId) ?? 0) + factor * MESSAGE_WEIGHTS[kind])
  return uses
}

export function keepHigher(known: Tally, more: Map<DocumentId, number>): void {
  more.forEach((uses, id) => known.raise(id, uses))
}
