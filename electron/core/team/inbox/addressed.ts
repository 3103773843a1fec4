// The index says what is addressed to the user, so only those files are read, however many there are.
import path from 'node:path'
import memoize from 'memoize'
import { BatonError } from '../../../../shared/errors'
import { groupBy } from '../../../../shared/group-by'
import type { Warning } from '../../../../shared/models/basics'
import type { Addressed } from '../../archive/record-kinds'
import { nameKey } from '../../dialects/team/address'
import { type IndexEntry, parseIndex } from '../../dialects/team/index-file'
import { dateOfId, handleOf, INDEX_PATH, slugOf } from '../../dialects/team/names'
import { MAX_INDEX_BYTES } from '../memory/index-text'
import { readMemoryText } from '../workspace/memory-text'
import { displayName, isMe } from '../workspace/people'
import type { Team } from '../workspace/team'
import { handoffsOfMonth, headerOf } from './handoff-file'

/**
 * The handoffs for the user from a day on, in the order of the index. Before `recentSince` there can
 * be thousands, so a line that fits one file is taken at its word, and one that fits none is dropped.
 */
export function findAddressed(
  team: Team,
  since: string,
  recentSince: string,
): { found: Addressed[]; warnings: Warning[] } {
  const index = readMemoryText(team.memory, INDEX_PATH, MAX_INDEX_BYTES) ?? ''
  const lines = parseIndex(index, since).filter(({ recipients }) =>
    recipients.some((name) => isMe(team.me, name)),
  )
  const filesOn = dayLister(team.memory)
  const found = new Map<string, Addressed>()
  const warnings: Warning[] = []

  for (const line of lines) {
    try {
      const isRecent = line.date >= recentSince
      const handoff = matchLine(team, line, filesOn(line.date), (id) => found.has(id), isRecent)
      if (handoff) found.set(handoff.id, handoff)
      else if (handoff === null && isRecent) {
        const message = `No file for you matches the line of ${line.date} by ${line.author}.`
        warnings.push({ path: path.join(team.memory, INDEX_PATH), message })
      }
    } catch (error) {
      if (!(error instanceof BatonError)) throw error
      warnings.push({ path: error.path ?? team.memory, message: error.message })
    }
  }
  return { found: [...found.values()], warnings }
}

type DayFiles = Map<string, string>

/** Lists each month once, when it is first needed. */
function dayLister(memory: string): (date: string) => DayFiles {
  const daysOf = memoize((month: string) =>
    groupBy(handoffsOfMonth(memory, month), ([id]) => dateOfId(id)),
  )
  return memoize((date: string) => new Map(daysOf(date.slice(0, 7)).get(date)))
}

/** Undefined if the line only repeats one above it, and null if its file is missing. */
function matchLine(
  team: Team,
  line: IndexEntry,
  files: DayFiles,
  isTaken: (id: string) => boolean,
  isRecent: boolean,
): Addressed | null | undefined {
  const start = `${line.date}-${handleOf(line.author)}-`
  // Egregore leaves the slug of a non-Latin topic empty.
  const slugs = /[a-z0-9]/i.test(line.topic) ? [slugOf(line.topic)] : [slugOf(''), '']
  const bySlug = slugs.flatMap((slug) => withNumbered(start + slug, files))
  // Older releases let a model choose the slug.
  const ids =
    bySlug.length > 0 ? bySlug : [...files.keys()].filter((id) => nameKey(id).startsWith(start))

  for (const id of ids.filter((candidate) => !isTaken(candidate))) {
    const file = files.get(id) ?? ''
    const { topic, author, recipients } =
      isRecent || bySlug.length !== 1 ? headerOf(team, file) : line
    const isMine = recipients.some((name) => isMe(team.me, name))
    if (!isMine && (recipients.length > 0 || ids.length > 1)) continue
    const name = displayName(team.people, author ?? line.author)
    return { id, file, date: line.date, topic: topic ?? line.topic, author: name }
  }
  return ids.some(isTaken) ? undefined : null
}

/** An id and its `-2`, `-3` and so on, the latest first, as the index has them. */
function withNumbered(id: string, files: DayFiles): string[] {
  const ids = files.has(id) ? [id] : []
  for (let count = 2; files.has(`${id}-${count}`); count++) ids.unshift(`${id}-${count}`)
  return ids
}
