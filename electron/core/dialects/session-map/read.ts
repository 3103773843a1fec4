import type { Item } from '../../../../shared/models/handoff'
import type { Dialect } from '../dialect'
import { withLabel, withoutLabels } from '../document/compose'
import { findField } from '../document/fields'
import { fold } from '../document/inline'
import { findPart, findPartsStarting } from '../document/outline'
import { parseDocument } from '../document/parse'
import { itemsOf } from '../statements/items'
import { readDate, type StatedTime } from '../values/dates'
import { LABELS } from './labels'
import { isSessionMapPath } from './traits'

const TITLE = 'Session map'
const LEFT_OPEN =
  /\b(?:open|untracked|uncommitted|unpushed|unmerged|unfinished|needs?|pending|remains?|remaining|not yet|still|next|waiting|awaits?|blocked|in progress|to ?do|fails|failing)\b/i
const NOTHING_OPEN = /\b(?:no|nothing|none)\b[^,;]{0,40}/gi

export const sessionMap: Dialect = {
  id: 'session-map',
  recognises({ path, frontMatter, root }) {
    if (fold(findField(frontMatter, 'title')?.value ?? '') === fold(TITLE)) return true
    const hasOwnParts = Boolean(findPart(root, 'mistakes worth not repeating', 'standing cautions'))
    const signs = [isSessionMapPath(path), hasOwnParts, Boolean(findPart(root, fold(TITLE)))]
    return (
      signs.filter(Boolean).length >= 2 ||
      (isSessionMapPath(path) && Boolean(findPart(root, 'state')))
    )
  },
  readSettled: settledState,
  read({ frontMatter, root }) {
    const items = (key: string): Item[] => itemsOf(...findPartsStarting(root, key))
    const description = findField(frontMatter, 'description')
    const state = items('state')
    const open = [
      ...withLabel(LABELS.open, state),
      ...withoutLabels(Object.values(LABELS), state).flatMap(whatIsLeftOpen),
    ].sort((a, b) => a.line - b.line)
    const resume = items('resume')
    const warnings: string[] = []
    return {
      title: TITLE,
      ...(description && readDateAnywhere(description.value, description.line, warnings)),
      nextSteps: [...open, ...resume],
      goal: withLabel(LABELS.goal, state)[0]?.text ?? null,
      questions: withLabel(LABELS.question, state),
      decisions: [...withLabel(LABELS.decision, state), ...items('decisions')],
      failedApproaches: items('mistakes worth not repeating'),
      cautions: items('standing cautions'),
      warnings,
    }
  },
}

/** The items of State that leave nothing open. They fill no field, but can be validated. */
function settledState(path: string, text: string): Item[] {
  const { root } = parseDocument(path, text)
  return itemsOf(...findPartsStarting(root, 'state')).filter(
    (item) => whatIsLeftOpen(item).length === 0,
  )
}

const sentencesOf = (text: string): string[] => text.split(/(?<=[.!?]) (?=[\p{Lu}`])/u)

/** A map has no next step, so the sentences of State that leave something open stand in for one. */
function whatIsLeftOpen({ text, line }: Item): Item[] {
  const open = sentencesOf(text).filter((sentence) =>
    LEFT_OPEN.test(sentence.replace(NOTHING_OPEN, '')),
  )
  return open.length > 0 ? [{ text: open.join(' '), line }] : []
}

/** The date tends to close the description, which may be long. */
function readDateAnywhere(text: string, line: number, warnings: string[]): StatedTime | null {
  const year = [...text.matchAll(/20\d\d/g)].at(-1)?.index ?? 0
  return (
    readDate(text.slice(Math.max(year - 20, 0)), line, warnings) ?? readDate(text, line, warnings)
  )
}
