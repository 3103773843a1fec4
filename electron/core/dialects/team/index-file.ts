/** One line of `handoffs/index.md`. It holds no path. */
export interface IndexEntry {
  /** `YYYY-MM-DD`. */
  date: string
  author: string
  topic: string
  recipients: string[]
}

const HEADING = '# Handoffs'
const ENTRY = /^\s{0,3}[-*+] {1,3}\*{0,2}(\d{4}-\d\d-\d\d)\*{0,2}:? ?[—–-]{0,2} ?([^:]{1,80}):(.*)/
const ENDING = '(handoff'
/** How older releases addressed a line, anywhere in it. */
const LOOSE_ADDRESS = /\b(?:to:|handoff to )([^()[\]]{1,200})/i
const BETWEEN_NAMES = /[,;&]| and /

export function indexLine({ date, author, topic, recipients }: IndexEntry): string {
  const to = recipients.length === 0 ? '' : ` to ${recipients.join(', ')}`
  return `- **${date}** — ${author}: ${topic} (handoff${to})`
}

/** The entries from a day on. Lines of any other shape are someone's notes. */
export function parseIndex(text: string, since = ''): IndexEntry[] {
  const entries: IndexEntry[] = []
  for (const line of text.split('\n')) {
    // Most lines of a large index are old, and their date alone tells that.
    const dateAt = line.search(/\d/)
    if (line.slice(dateAt, dateAt + since.length) < since) continue
    const [, date, author = '', rest = ''] = ENTRY.exec(line.replaceAll('\u00a0', ' ')) ?? []
    if (date) entries.push({ date, author: author.trim(), ...addressOf(rest) })
  }
  return entries
}

function addressOf(written: string): Pick<IndexEntry, 'topic' | 'recipients'> {
  const rest = written.trim()
  // The ending has the last word, since a topic may itself say "handoff to".
  const ending = rest.toLowerCase().lastIndexOf(ENDING)
  const address = LOOSE_ADDRESS.exec(ending === -1 ? rest : rest.slice(ending))
  const topic = rest.slice(0, ending === -1 ? address?.index : ending)
  const names = address?.[1]?.split(BETWEEN_NAMES) ?? []
  return {
    topic: topic.replace(/ ?[([—–-]? ?$/, ''),
    recipients: names.map((name) => name.trim().replace(/^@|\.$/g, '')).filter(Boolean),
  }
}

/** Puts lines after the first blank one, in the file's own line ends. */
export function withLines(index: string, added: readonly string[]): string {
  if (added.length === 0) return index
  const lineEnd = index.includes('\r\n') ? '\r\n' : '\n'
  const lines = index.trim() === '' ? [HEADING] : linesOf(index)
  const firstEntry = lines.findIndex((line) => ENTRY.test(line))
  const blank = lines.findIndex((line) => line.trim() === '')
  if (blank !== -1 && (firstEntry === -1 || blank < firstEntry))
    lines.splice(blank + 1, 0, ...added)
  else if (firstEntry !== -1) lines.splice(firstEntry, 0, ...added)
  else lines.push('', ...added)
  return lines.join(lineEnd) + lineEnd
}

/** Takes out the topmost line that is equal to this one. */
export function withoutLine(index: string, line: string): string {
  const lines = index.split(/(?<=\n)/)
  const at = lines.findIndex((other) => other.replace(/\r?\n$/, '') === line)
  return lines.filter((_, place) => place !== at).join('')
}

export const haveSameLines = (index: string, other: string): boolean =>
  writtenLines(index).join('\n') === writtenLines(other).join('\n')

/**
 * Brings the entries that `ours` added to `base` into `theirs`. Git would call that a conflict,
 * since everyone adds at the top. An entry that both added counts once, unless `areTwins` says that
 * it stands for two files. Null if `ours` changed anything else.
 */
export function mergeIndex(
  { base, ours, theirs }: Record<'base' | 'ours' | 'theirs', string>,
  areTwins = false,
): string | null {
  const [before, mine] = [writtenLines(base), writtenLines(ours)]
  const added = without(mine, before)
  if (without(before, mine).length > 0 || !added.every((line) => ENTRY.test(line))) return null
  return withLines(theirs, areTwins ? added : without(added, without(writtenLines(theirs), before)))
}

const writtenLines = (index: string): string[] =>
  linesOf(index).filter((line) => line.trim() !== '' && line !== HEADING)

/** Each of `removed` takes away one equal line, the lowest first. */
function without(lines: readonly string[], removed: readonly string[]): string[] {
  const counts = new Map<string, number>()
  for (const line of removed) counts.set(line, (counts.get(line) ?? 0) + 1)
  const kept = lines.toReversed().filter((line) => {
    const count = counts.get(line) ?? 0
    counts.set(line, count - 1)
    return count <= 0
  })
  return kept.reverse()
}

export const countLine = (index: string, line: string): number =>
  linesOf(index).filter((other) => other === line).length

const linesOf = (text: string): string[] => text.replace(/\r?\n$/, '').split(/\r?\n/)
