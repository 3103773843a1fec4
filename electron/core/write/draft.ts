import { type HandoffContent, Section } from '../../../shared/models/handoff'
import { DRAFT_FIELDS, HandoffDraft, type WritableDialect } from '../../../shared/models/writing'
import { oneLine } from '../prompt/quote'

const PASTED_CHARS = 2000

const tidy = (text: string): string => (/[\p{L}\p{N}]/u.test(text) ? oneLine(text, Infinity) : '')

/** Only the fields that the dialect has a place for, with each text on one line and there once. */
export function tidyDraft(given: HandoffDraft, dialect: WritableDialect): HandoffDraft {
  const { goal, successCriteria, memories, ...lists } = given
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
