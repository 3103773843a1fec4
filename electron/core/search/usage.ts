// Where one term is used, and how much.
import type { MessageKind } from '../db/messages'
import { type DocumentId, forEachUse, passageDocument } from '../db/passages'
import { END_OF_TIME_MS } from './filters'
import type { FoundMessage, Search } from './match'
import { matchingHandoffs, sampleMessages } from './samples'
import type { Term } from './terms'
import type { Together } from './together'

export interface Usage {
  term: Term
  /** The weighted number of uses in prose or a handoff, and in tool text. */
  inProse: Map<DocumentId, number>
  inTools: Map<DocumentId, number>
  /** The passages that hold it, in no order. */
  passages: number[]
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
    inProse: new Map(),
    inTools: new Map(),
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
    const inPassages = new Map<DocumentId, number>()
    if (isInPassages && trustsPassages) {
      forEachUse(mirror, expression, (passage, weight) => {
        const id = passageDocument(passage)
        if (!isInScope(id)) return
        inPassages.set(id, (inPassages.get(id) ?? 0) + factor * weight)
        usage.passages.push(passage)
      })
      keepHigher(usage.inProse, inPassages)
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
    const handoffs = matchingHandoffs(search, expression)
    keepHigher(usage.inProse, new Map(handoffs.map((id) => [id, factor * HANDOFF_WEIGHT])))
  }
  return usage
}

export function weigh(messages: readonly FoundMessage[], factor: number): Map<DocumentId, number> {
  const uses = new Map<DocumentId, number>()
  for (const { fileId, kind } of messages)
    uses.set(fileId, (uses.get(fileId) ?? 0) + factor * MESSAGE_WEIGHTS[kind])
  return uses
}

/** Two sources can tell of the same uses, so they are not added up. */
export function keepHigher(known: Map<DocumentId, number>, more: Map<DocumentId, number>): void {
  more.forEach((uses, id) => known.set(id, Math.max(uses, known.get(id) ?? 0)))
}
