// Paths here are POSIX and relative to `memory/`.
import type { Traits } from '../traits'

export const INDEX_PATH = 'handoffs/index.md'

const MAX_SLUG_LENGTH = 50
const HANDOFF_PATH = /^handoffs\/(\d{4}-\d\d)[/-](\d\d)-([^/]+)\.md$/

export function slugOf(topic: string): string {
  const words = topic.toLowerCase().match(/[a-z0-9]+/g) ?? []
  return words.join('-').slice(0, MAX_SLUG_LENGTH) || 'handoff'
}

/** The first word of git's `user.name`, without what a file name or an index line cannot hold. */
export function handleOf(userName: string): string {
  const [first = ''] = userName.normalize('NFC').trim().toLowerCase().split(/\s/)
  return first.replace(/[^\p{L}\p{M}\p{N}_.'-]/gu, '').replace(/^[.-]+/, '')
}

export function pathOf(date: string, author: string, topic: string): string {
  return `handoffs/${date.slice(0, 7)}/${date.slice(8)}-${author}-${slugOf(topic)}.md`
}

/** The path itself, then with `-2`, `-3` and so on: the first that is not taken. */
export function freePath(path: string, isTaken: (path: string) => boolean): string {
  let free = path
  for (let count = 2; isTaken(free); count++) free = path.replace(/(?:\.md)?$/, `-${count}$&`)
  return free
}

/** `YYYY-MM-DD-<author>-<slug>`, for a file in a month's folder or a flat one. */
export function idOf(path: string): string | null {
  const [, month, day, rest] = HANDOFF_PATH.exec(path) ?? []
  return month && day && rest ? `${month}-${day}-${rest}` : null
}

export const dateOfId = (id: string): string => id.slice(0, 10)

/** What follows the date and the author in an id. */
export const slugOfId = (id: string, author: string): string => id.slice(12 + author.length)

export const teamTraits: Traits = { isAboutOtherRepository: true }
