import { type HandoffContent, Section } from '../../../shared/models/handoff'
import { findField } from './document/fields'
import { plain } from './document/inline'
import type { HandoffDocument } from './document/model'
import { findPart } from './document/outline'

const DEFINITION_KEYS = [
  'allowed tools',
  'argument hint',
  'disable model invocation',
  'user invocable',
  'alwaysapply',
]
const BLANK = /\{\{[^{}]{1,200}\}\}|[<[{][^<>[\]{}]{3,200}[>\]}](?!\()|YYYY-MM-DD/g
const MIN_BLANKS = 3

/** Why a file that is named like a handoff is none. */
export function whyNotHandoff(doc: HandoffDocument, content: HandoffContent): string | null {
  const isEmpty = !content.goal && Section.options.every((section) => content[section].length === 0)
  if (doc.isJson) {
    if (findPart(doc.root, 'schema') && findPart(doc.root, 'properties'))
      return 'The file is a JSON schema.'
    return isEmpty && content.dialect === 'freeform'
      ? 'The file is JSON with none of the fields of a handoff.'
      : null
  }
  if (content.dialect === 'notes') return null
  if (isDefinition(doc, content)) return 'The file defines a skill or command.'
  return isTemplate(doc, content) ? 'The file is a template that has not been filled in.' : null
}

function isDefinition({ frontMatter, text }: HandoffDocument, content: HandoffContent): boolean {
  const has = (...keys: string[]): boolean => Boolean(findField(frontMatter, ...keys))
  if (has(...DEFINITION_KEYS)) return true
  // Memory files have a name and a description too, and with them a type.
  if (content.dialect !== 'freeform' || content.writtenAt || content.commit || has('type'))
    return false
  return (has('name') && has('description')) || /(?<!`)\$ARGUMENTS\b/.test(text)
}

/** Most of what it states is a blank such as `[what was done]` or `<branch>`. */
function isTemplate({ text }: HandoffDocument, content: HandoffContent): boolean {
  if (!content.writtenAt && /hand-?(?:off|over) template$/i.test(content.title ?? '')) return true
  const items = Section.options.flatMap((section) => content[section])
  const texts = [content.goal ?? '', ...items.map((item) => item.text)].filter(Boolean)
  const blanks = texts.filter(
    (one) => !one.includes('`<') && plain(one.replace(BLANK, '')).length < one.length / 2,
  )
  const hasBlankDate = !content.writtenAt && /^.{0,30}YYYY-MM-DD/m.test(text.slice(0, 600))
  return blanks.length * 2 >= texts.length && blanks.length >= (hasBlankDate ? 1 : MIN_BLANKS)
}
