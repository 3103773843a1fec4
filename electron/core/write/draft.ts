import { type HandoffContent, Section } from '../../../shared/models/handoff'
import {
  DRAFT_FIELDS,
  HandoffDraft,
  MAX_DRAFT_ITEMS,
  MAX_DRAFT_TEXT_CHARS,
  type WritableDialect,
} from '../../../shared/models/writing'
import { shorten } from '../../../shared/shorten'
import { oneLine } from '../prompt/quote'

const PASTED_CHARS = 2000

const tidy = (text: string): string => (/[\p{L}\p{N}]/u.test(text) ? oneLine(text, Infinity) : '')

/** Only the fields that the dialect has a place for, with each text on one line and there once. */
export function tidyDraft(given: HandoffDraft, dialect: WritableDialect): HandoffDraft {
  const { goal, successCriteria, memories, ...lists } = withinLimits(given)
  const tidied = {
    ...Object.fromEntries(
      Object.entries(lists).map(([name, texts]) => [
        name,
        [...new Set(texts.map(tidy))].filter(Boolean),
      ]),
    ),
    goal: tidy(goal ?? '') || null,
    successCriteria: tidy(successCriteria ?? '') || null,
    memories: memories
      .map((memory) => ({ ...memory, text: tidy(memory.text) }))
      .filter(({ text }) => text !== ''),
  } as HandoffDraft
  return HandoffDraft.parse(
    Object.fromEntries(DRAFT_FIELDS[dialect].map((name) => [name, tidied[name]])),
  )
}

/** Makes a generated draft valid, however much its source held. A list that is cut says so. */
export function withinLimits(draft: HandoffDraft): HandoffDraft {
  const { goal, successCriteria, memories, ...lists } = draft
  const cut = (text: string): string => shorten(text, MAX_DRAFT_TEXT_CHARS)
  const cutList = (texts: string[]): string[] => {
    if (texts.length <= MAX_DRAFT_ITEMS) return texts.map(cut)
    const shown = texts.slice(0, MAX_DRAFT_ITEMS - 1).map(cut)
    return [...shown, `And ${texts.length - shown.length} more`]
  }
  return {
    ...draft,
    ...Object.fromEntries(Object.entries(lists).map(([name, texts]) => [name, cutList(texts)])),
    goal: goal && cut(goal),
    successCriteria: successCriteria && cut(successCriteria),
    memories: memories.slice(0, MAX_DRAFT_ITEMS).map((one) => ({ ...one, text: cut(one.text) })),
  }
}

function textsOf({ goal, successCriteria, memories, ...lists }: HandoffDraft): string[] {
  const kept = memories.filter(({ isKept }) => isKept).map(({ text }) => text)
  return [goal ?? '', successCriteria ?? '', ...Object.values(lists).flat(), ...kept].filter(
    Boolean,
  )
}

export const isEmptyDraft = (draft: HandoffDraft): boolean => textsOf(draft).length === 0

export function pastedTextWarnings(draft: HandoffDraft): string[] {
  return textsOf(draft)
    .filter((text) => text.length > PASTED_CHARS)
    .map((text) => `"${oneLine(text, 40)}" looks pasted. Link to a spec or pull request instead.`)
}

export function draftFromHandoff(content: HandoffContent): HandoffDraft {
  const lists = Section.options.map(
    (name) => [name, content[name].map(({ text }) => text)] as const,
  )
  return {
    ...HandoffDraft.parse({}),
    ...Object.fromEntries(lists),
    goal: content.goal ?? content.title,
  }
}
