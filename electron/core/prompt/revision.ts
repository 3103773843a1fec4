// What the user changed in a prompt's text, kept by the part it belongs to and beside the text that
// Baton had written there. So their words outlast ticks and restarts, and Baton's facts stay live.
import { diffArrays } from 'diff'
import type { PromptPart } from '../../../shared/models/prompt'
import type { Revision } from '../archive/record-kinds'
import { likeliestSource, ownWords, withOwnWords } from './own-words'
import { factName, isUnticked } from './render'

const TOP = { key: 'top', section: 'top', text: '' }
const LIST_MARK = /^(- |\d+\. )/

/** A part, with the lines that stand in its place and those typed after it. */
interface EditedPart {
  part: PromptPart
  lines: string[]
  added: string[]
}

interface WrittenLine {
  text: string
  owner: EditedPart
}

/** `kept` are the earlier revisions. Those of items that are ticked off wait for their return. */
export function revisionsOf(
  parts: readonly PromptPart[],
  text: string,
  kept: readonly Revision[],
  unticked: readonly string[],
): Revision[] {
  const edited = splitByPart(parts, text)
  const removed = edited.filter(({ part, lines }) => part.text !== '' && lines.length === 0)
  const revisions = edited.flatMap(({ part, lines, added }) => {
    const isSame = part === TOP || (lines.length > 0 && lines.join('\n') === part.text)
    if (isSame && added.length === 0) return []
    const moved = added.flatMap((line, at) => {
      const source = likeliestSource(
        line,
        removed.map((one) => one.part),
      )
      return source ? { at, key: source.key, generated: source.text } : []
    })
    const { key, section } = part
    return { key, section, generated: part.text, rewritten: isSame ? null : lines, added, moved }
  })
  const waiting = kept.filter(
    ({ key, rewritten }) =>
      rewritten !== null && isUnticked(key, unticked) && !parts.some((part) => part.key === key),
  )
  return [...revisions, ...waiting.map((revision) => ({ ...revision, added: [], moved: [] }))]
}

function splitByPart(parts: readonly PromptPart[], text: string): EditedPart[] {
  const top: EditedPart = { part: TOP, lines: [], added: [] }
  const edited = parts.map((part): EditedPart => ({ part, lines: [], added: [] }))
  const written = edited.flatMap((owner) =>
    owner.part.text.split('\n').map((line): WrittenLine => ({ text: line, owner })),
  )
  let latest = top
  function place(line: string, source: WrittenLine | undefined): void {
    if (!source) return void latest.added.push(line)
    latest = source.owner
    // Lines typed in the middle of a part belong to it.
    latest.lines.push(...latest.added.splice(0), line)
  }

  let at = 0
  let replaced: WrittenLine[] = []
  const lines = written.map((line) => line.text)
  for (const { added, removed, value } of diffArrays(lines, text.split(/\r?\n/))) {
    if (removed) {
      replaced = written.slice(at, (at += value.length))
      continue
    }
    const sources = added
      ? pairUp(value, replaced, written)
      : written.slice(at, (at += value.length))
    value.forEach((line, index) => place(line, sources[index]))
    replaced = []
  }
  return [top, ...edited]
}

/** For each typed line the one that it replaced, if any: by likeness, else by position. In order. */
function pairUp(
  typed: string[],
  replaced: WrittenLine[],
  written: WrittenLine[],
): (WrittenLine | undefined)[] {
  let from = 0
  const alike = typed.map((line) => {
    const source = likeliestSource(line, replaced.slice(from))
    if (source) from = replaced.indexOf(source) + 1
    return source
  })
  from = 0
  return typed.map((line, at) => {
    const next = replaced[from]
    // A line that was moved here replaces nothing.
    const isFree = next && !alike.includes(next) && !likeliestSource(line, written)
    const source = alike[at] ?? (isFree ? next : undefined)
    if (source) from = replaced.indexOf(source) + 1
    return source
  })
}

/** Nothing that the user typed is lost: what has no part any more goes to the end of its section. */
export function revised(
  parts: readonly PromptPart[],
  revisions: readonly Revision[],
  unticked: readonly string[],
): string {
  const blocks = [
    { ...TOP, lines: [] as string[] },
    ...parts.map((part) => ({ ...part, lines: [part.text] })),
  ]
  const revisedKeys = new Set(revisions.map(({ key }) => key))
  const blockFor = (key: string): (typeof blocks)[number] | undefined =>
    blocks.find((block) => block.key === key) ??
    blocks.find((block) => factName(block.key) === factName(key) && !revisedKeys.has(block.key))
  const addedLines = ({ added, moved = [] }: Revision): string[] =>
    added.flatMap((line, at) => {
      const source = moved.find((one) => one.at === at)
      return source ? updated([line], source.generated, blockFor(source.key)?.text) : line
    })

  const homeless: Revision[] = []
  for (const revision of revisions) {
    const block = blockFor(revision.key)
    if (!block) homeless.push(revision)
    else
      block.lines = [...(rewrittenLines(revision, block) ?? block.lines), ...addedLines(revision)]
  }
  for (const revision of homeless) {
    const block = blocks.findLast((one) => one.section === revision.section) ?? blocks.at(-1)
    const lines = isUnticked(revision.key, unticked) ? null : rewrittenLines(revision, undefined)
    block?.lines.push(...(lines ?? []), ...addedLines(revision))
  }
  return blocks.flatMap(({ lines }) => lines).join('\n')
}

function rewrittenLines(
  { generated, rewritten }: Revision,
  now: PromptPart | undefined,
): string[] | null {
  if (rewritten === null) return null
  // Without the text that was edited, every word may be the user's.
  return generated === undefined ? rewritten : updated(rewritten, generated, now?.text)
}

/** The user's `lines` while their fact holds. Else the fact as it is `now`, and only their own words. */
function updated(lines: string[], generated: string, now: string | undefined): string[] {
  if (now === generated || lines.length === 0) return lines
  const [before, edited] = [generated.replace(LIST_MARK, ''), lines.join('\n')]
  const [mark = ''] = LIST_MARK.exec(now ?? generated) ?? []
  if (now !== undefined && isSameButForCut(before, now.slice(mark.length))) {
    return [mark === '' ? edited : edited.replace(LIST_MARK, mark)]
  }
  const words = ownWords(before, before === generated ? edited : edited.replace(LIST_MARK, ''))
  if (now !== undefined) return [withOwnWords(now, words)]
  const alone = words.replace(/^[,.;:—–-]\s+/, '')
  return alone === '' ? [] : [(mark && '- ') + alone]
}

/** The budget shortens a text, and lets it grow again, as other items come and go. */
function isSameButForCut(one: string, other: string): boolean {
  const isCutFrom = (cut: string, whole: string): boolean =>
    /…[`"]*$/.test(cut) && whole.startsWith(cut.slice(0, cut.lastIndexOf('…')))
  return one === other || isCutFrom(one, other) || isCutFrom(other, one)
}
