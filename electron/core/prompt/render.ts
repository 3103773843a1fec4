import { formatCount } from '../../../shared/format/amount'
import { withoutUnprintables } from '../../../shared/format/printable'
import type {
  PromptMaterial,
  PromptItem,
  PromptPart,
  PromptSection,
  ResumePrompt,
} from '../../../shared/models/prompt'
import { HIDDEN } from '../secrets'
import { countTokens, cutToTokens } from './tokens'

export interface Rendering extends ResumePrompt {
  /** Ids of the items for which there was no room. */
  leftOut: string[]
  /** Ids of the items that were cut short. */
  shortened: string[]
  /** The prompt, piece by piece. */
  parts: PromptPart[]
}

const textOf = (parts: readonly { text: string }[]): string =>
  parts.map(({ text }) => text).join('\n')

export const countHidden = (text: string): number => text.split(HIDDEN).length - 1

type Chosen = Map<PromptItem, string>

/** A list mark and a line break. */
const LINE_TOKENS = 1
/** Less of an item than this says nothing. */
const FEWEST_TOKENS = 16
const MOST_NAMED_SECTIONS = 4

/** An id is a section, a dash and the name of a fact. A fact that changes its section stays unticked. */
export const factName = (id: string): string => id.slice(id.lastIndexOf('-') + 1)

export const isUnticked = (id: string, unticked: readonly string[]): boolean =>
  unticked.some((other) => factName(other) === factName(id))

/** Says as much of the material as the budget holds, the most important first. Never more. */
export function render(
  material: PromptMaterial,
  budget: number,
  unticked: readonly string[] = [],
): Rendering {
  const items = material.items.filter(({ id }) => !isUnticked(id, unticked))
  const wanted = { ...material, items }
  let chosen: Chosen = new Map(items.map((item) => [item, item.text]))
  let parts = write(wanted, chosen, budget)
  // The note on what was left out takes room itself, and lines do not add up exactly.
  for (let room = budget; ;) {
    const excess = countTokens(textOf(parts)) - budget
    if (excess <= 0) break
    chosen = choose(wanted, room)
    parts = write(wanted, chosen, budget)
    room -= Math.min(Math.max(1, countTokens(textOf(parts)) - budget), Math.ceil(budget / 10))
  }
  const prompt = textOf(parts)
  const idsOf = (some: PromptItem[]): string[] => some.map(({ id }) => id)
  return {
    prompt,
    parts,
    tokens: countTokens(prompt),
    budget,
    sources: material.sources,
    secretsHidden: countHidden(prompt),
    leftOut: idsOf(items.filter((item) => !chosen.has(item))),
    shortened: idsOf(items.filter((item) => (chosen.get(item) ?? item.text) !== item.text)),
  }
}

/** Admits items in brief by priority, then lets them grow in the same order. */
function choose({ items, sections }: PromptMaterial, room: number): Chosen {
  const chosen: Chosen = new Map()
  const headingTokens = new Map(
    sections.map(({ id, heading }) => [id, heading === null ? 1 : countTokens(heading) + 2]),
  )
  let left = room
  for (const item of items.toSorted((a, b) => b.priority - a.priority)) {
    const overhead = LINE_TOKENS + (headingTokens.get(item.section) ?? 0)
    const brief = cutToTokens(item.text, item.briefTokens)
    const fits = countTokens(brief) + overhead <= left
    // What matters less must not take the place of what did not fit.
    if (!fits && left - overhead < (chosen.size === 0 ? 1 : FEWEST_TOKENS)) break
    const text = fits ? brief : cutToTokens(item.text, left - overhead)
    chosen.set(item, text)
    headingTokens.delete(item.section)
    left -= countTokens(text) + overhead
  }
  for (const [item, brief] of chosen) {
    if (brief === item.text) continue
    const longer = cutToTokens(item.text, countTokens(brief) + left)
    if (longer.length <= brief.length) continue
    chosen.set(item, longer)
    left -= countTokens(longer) - countTokens(brief)
  }
  return chosen
}

function write(material: PromptMaterial, chosen: Chosen, budget: number): PromptPart[] {
  const note = chosen.size === 0 ? '' : omissionNote(material, chosen, budget)
  const blocks = [
    ...material.sections.map((section) => writeSection(section, material.items, chosen)),
    note === '' ? [] : [{ key: 'left out', section: 'left out', text: note }],
  ]
  return (
    blocks
      .flatMap((parts) => {
        const section = parts[0]?.section
        return section === undefined ? [] : [{ key: `gap ${section}`, section, text: '' }, ...parts]
      })
      .slice(1)
      // An escape code in a prompt could end the paste early, and the terminal would run the rest.
      .map((part) => ({ ...part, text: withoutUnprintables(part.text) }))
  )
}

function writeSection(
  { id, heading, style }: PromptSection,
  all: PromptItem[],
  chosen: Chosen,
): PromptPart[] {
  const items = all.filter((item) => item.section === id && chosen.get(item))
  const parts = items.map((item, at) => {
    const listMark = style === 'bullets' || items.length === 1 ? '- ' : `${at + 1}. `
    const text = (style === 'lines' ? '' : listMark) + (chosen.get(item) ?? '')
    return { key: item.id, section: id, text }
  })
  if (heading === null || parts.length === 0) return parts
  return [{ key: `heading ${id}`, section: id, text: `## ${heading}` }, ...parts]
}

/** The fullest wording that leaves most of the budget to the prompt itself. */
function omissionNote(material: PromptMaterial, chosen: Chosen, budget: number): string {
  const missing = material.items.filter((item) => !chosen.has(item))
  const isCut = [...chosen].some(([item, text]) => text !== item.text)
  if (missing.length === 0 && !isCut) return ''
  const kinds = material.sections.flatMap(({ id, noun }) => {
    const count = missing.filter(({ section }) => section === id).length
    return count === 0 ? [] : formatCount(count, noun.one, noun.many)
  })
  const total = missing.length === 0 ? 'text after "…"' : formatCount(missing.length, 'item')
  const more = kinds.length > MOST_NAMED_SECTIONS ? ' and more' : ''
  const named = kinds.slice(0, MOST_NAMED_SECTIONS).join(', ') + more || total
  const wordings = [
    `Left out for space: ${named}. Read it ${material.readMore}.`,
    `Left out: ${total}, ${material.readMore}.`,
    `Left out: ${total}.`,
  ]
  return wordings.find((wording) => countTokens(wording) <= budget / 3) ?? ''
}
