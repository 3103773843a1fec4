import type { EditStep, PlacedChange } from '../log/steps'
import { FileText, indexOfWords, loose, plain } from './file-text'

/**
 * `undone`: what it replaced is back. `gone`: neither that nor its own text is there.
 * `unsure`: both are, and nothing says which is at its place.
 */
export type Presence = 'present' | 'partly' | 'undone' | 'gone' | 'unsure'

interface Swap {
  before: string
  after: string
}

const MOST_SAMPLED_LINES = 60
const SMALLEST_PART = 0.15
const CONTEXT_TOKENS = 2

export function presenceOf(edit: EditStep, text: FileText): Presence {
  const found = new Set<Presence>()
  let rest = text
  for (const [at, change] of [...edit.changes.entries()].reverse()) {
    const presence = presenceOfChange(swapsOf(change, edit), change.replacesAll, rest)
    found.add(presence)
    if (at > 0 && presence === 'present') rest = undoChange(change, edit, rest)
  }
  // A move that changes nothing is there if its file is.
  const [only = edit.movedFrom === undefined ? 'unsure' : 'present'] = found
  if (found.size <= 1) return only
  return found.has('present') || found.has('partly') ? 'partly' : 'gone'
}

/** The file as it would be without an edit that it holds. */
export function without(edit: EditStep, text: FileText): FileText {
  return edit.changes.reduceRight((rest, change) => undoChange(change, edit, rest), text)
}

function undoChange(change: PlacedChange, edit: EditStep, text: FileText): FileText {
  if (change.before === null) return new FileText(plain(edit.replaced ?? ''))
  const swaps = swapsOf(change, edit)
  const { before, after } =
    swaps.find((swap) => text.plain.includes(swap.after)) ?? swaps.at(-1) ?? swaps[0]
  return text.undoing(before, after, change.replacesAll)
}

/** The change with its neighbouring lines, with the rest of its own lines, and bare. */
function swapsOf(change: PlacedChange, { replaced }: EditStep): [Swap, ...Swap[]] {
  const within = (lead: string, trail: string): Swap => ({
    before: plain(lead + (change.before ?? replaced ?? '') + trail),
    after: plain(lead + change.after + trail),
  })
  if (change.surroundings === null || change.replacesAll) return [within('', '')]
  const { lead, trail } = change.surroundings
  const lineStart = lead.slice(lead.lastIndexOf('\n') + 1)
  const lineEnd = change.before?.endsWith('\n') ? '' : (trail.split('\n')[0] ?? '')
  return [within(lead, trail), within(lineStart, lineEnd), within('', '')]
}

function presenceOfChange(
  swaps: [Swap, ...Swap[]],
  isEverywhere: boolean,
  text: FileText,
): Presence {
  const bare = swaps.at(-1) ?? swaps[0]
  // Deleted text can be missing only because it was reformatted, so that case waits for the loose form.
  const isDeletion = bare.before.includes(bare.after)
  const literally =
    firstAnswer(isDeletion ? swaps.slice(0, -1) : swaps, text.plain) ??
    (loose(bare.before) === loose(bare.after)
      ? firstAnswer([bare], text.plain)
      : firstAnswer(
          swaps.map(({ before, after }) => ({ before: loose(before), after: loose(after) })),
          text.loose,
        ))
  if (literally) return literally
  if (literalPresence(bare, text.plain) === 'unsure') return isEverywhere ? 'partly' : 'unsure'
  // An edit can begin or end in the middle of a word.
  const isInWord = swaps.length === 1 && !bare.after.includes(bare.before.trim())
  if (isInWord && /^\w+$/.test(bare.after) && text.plain.includes(bare.after)) return 'present'
  return presenceByLines(bare, text)
}

function firstAnswer(swaps: Swap[], text: string): Presence | null {
  for (const swap of swaps) {
    const presence = literalPresence(swap, text)
    if (presence === 'present' || presence === 'undone') return presence
  }
  return null
}

function literalPresence({ before, after }: Swap, text: string): Presence {
  const has = (part: string): boolean => part === '' || indexOfWords(text, part) >= 0
  if (indexOfWords(after, before) >= 0 || before === '') return has(after) ? 'present' : 'gone'
  const hasBefore = has(before)
  if (!has(after)) return hasBefore ? 'undone' : 'gone'
  if (!hasBefore) return 'present'
  return after === '' || indexOfWords(before, after) >= 0 ? 'undone' : 'unsure'
}

function presenceByLines({ before, after }: Swap, text: FileText): Presence {
  const has = (part: string): boolean => indexOfWords(text.loose, part) >= 0
  const [earlier, later] = [linesOf(before), linesOf(after)]
  const added = [...later].filter((line) => !earlier.has(line))
  const removed = [...earlier].filter((line) => !later.has(line))
  if (added.length === 0 && removed.length > 0) {
    const left = shareOf(removed, has)
    return left === 1 ? 'undone' : left < 0.5 ? 'present' : 'partly'
  }
  const share = shareOf(added, has)
  if (share === 1) return 'present'
  if (coresOf(loose(before), loose(after)).some(has)) return 'partly'
  // What an insertion was put next to stays either way, so it proves less.
  if (share < 0.5 && earlier.size > 0 && has(loose(before))) return 'undone'
  return share >= SMALLEST_PART ? 'partly' : 'gone'
}

function linesOf(text: string): Set<string> {
  const lines = text.split('\n').filter((line) => /[\p{L}\d]/u.test(line))
  return new Set(lines.map(loose))
}

/** By length, so that a `return` found elsewhere counts for little. */
function shareOf(lines: string[], has: (line: string) => boolean): number {
  const step = Math.ceil(lines.length / MOST_SAMPLED_LINES)
  const sample = lines.filter((_line, at) => at % step === 0)
  return sample.filter(has).join('').length / (sample.join('').length || 1)
}

/** The words that a change put into a line, each time with those on one side of them. */
function coresOf(before: string, after: string): string[] {
  const [earlier, later] = [before.split(' '), after.split(' ')]
  const shortest = Math.min(earlier.length, later.length)
  let start = 0
  while (start < shortest && earlier[start] === later[start]) start++
  let fromEnd = 0
  while (start + fromEnd < shortest && earlier.at(-1 - fromEnd) === later.at(-1 - fromEnd))
    fromEnd++
  const end = later.length - fromEnd
  if (start >= end) return []
  return [
    later.slice(Math.max(0, start - CONTEXT_TOKENS), end),
    later.slice(start, end + CONTEXT_TOKENS),
  ]
    .filter((tokens) => tokens.length > CONTEXT_TOKENS)
    .map((tokens) => tokens.join(' '))
}
