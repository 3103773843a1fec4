import type { TranscriptEvent } from './events'

// Editors and other hosts put their own text into a message, inside tags that they invent. No
// list of those can be complete, so the place of a block decides, and not its name.

const OPENING_TAG = /^<([A-Za-z][\w:.-]{0,80})(?:\s[^<>]{0,2000})?>/
/** After typed text, only a name of several words marks a wrapper: `<div>` there is an example. */
const CLOSING_TAG = /<\/([A-Za-z][A-Za-z0-9]{0,40}[_-][\w-]{1,80})>$/
const MAX_WRAPPERS = 100

export interface Unwrapped {
  /** Each with its tags, in their order. */
  wrappers: string[]
  /** What is left, trimmed. */
  rest: string
}

/**
 * Takes the tagged blocks off both ends of a message, up to one whose name is in `ownTags`.
 * A tag that never closes was typed, and stays.
 */
export function splitWrappers(text: string, ownTags: ReadonlySet<string> = new Set()): Unwrapped {
  const opening: string[] = []
  const closing: string[] = []
  let rest = text.trim()
  while (opening.length < MAX_WRAPPERS) {
    const length = openingBlockLength(rest, ownTags)
    if (length === null) break
    opening.push(rest.slice(0, length))
    rest = rest.slice(length).trimStart()
  }
  while (closing.length < MAX_WRAPPERS) {
    const start = closingBlockStart(rest, ownTags)
    if (start === null) break
    closing.unshift(rest.slice(start))
    rest = rest.slice(0, start).trimEnd()
  }
  return { wrappers: [...opening, ...closing], rest }
}

export const openingTagName = (text: string): string | null => OPENING_TAG.exec(text)?.[1] ?? null

function openingBlockLength(text: string, ownTags: ReadonlySet<string>): number | null {
  const [tag, name] = OPENING_TAG.exec(text) ?? []
  if (tag === undefined || name === undefined || ownTags.has(name)) return null
  if (tag.endsWith('/>')) return /[_-]/.test(name) ? tag.length : null
  const sameName = new RegExp(`<(/?)${name.replaceAll('.', '\\.')}(?:\\s[^<>]{0,2000})?>`, 'g')
  let depth = 0
  let firstEnd: number | null = null
  for (const { 0: found, 1: slash, index } of text.matchAll(sameName)) {
    depth += slash ? -1 : 1
    if (depth === 0) return index + found.length
    if (slash) firstEnd ??= index + found.length
  }
  // A block may mention its own tag without closing it.
  return firstEnd
}

function closingBlockStart(text: string, ownTags: ReadonlySet<string>): number | null {
  const name = CLOSING_TAG.exec(text.slice(-130))?.[1]
  if (name === undefined || ownTags.has(name)) return null
  const start = Math.max(text.lastIndexOf(`\n<${name}>`), text.lastIndexOf(`\n<${name} `))
  return start < 0 ? null : start + 1
}

/** Keeps wrappers visible and searchable, apart from the user's words. */
export function wrapperNotices(wrappers: string[]): TranscriptEvent[] {
  if (wrappers.length === 0) return []
  return [{ kind: 'notice', topic: 'context', text: wrappers.join('\n\n') }]
}
