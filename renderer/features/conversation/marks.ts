// The marks of the item that the user was led to, as they stand in the page.
import type { Target } from '../../stores/reading'

const CONTEXT_CHARS = 60
const SAME_LINES_PX = 30
const NEIGHBOUR_MARKS = 8

/** One match is several elements where it runs across links or colours. */
type Match = [HTMLElement, ...HTMLElement[]]

/** A fold's head repeats what its body says, and an unfolded subagent has items of its own. */
export function matchesIn(item: Element | null): Match[] {
  const marks = [...(item?.querySelectorAll('mark') ?? [])].filter(
    (mark) => mark.closest('.item') === item,
  )
  const inBody = marks.filter((mark) => !mark.closest('.fold-head'))
  const matches: Match[] = []
  for (const mark of inBody.length > 0 ? inBody : marks) {
    if ('continues' in mark.dataset) matches.at(-1)?.push(mark)
    else matches.push([mark])
  }
  return matches
}

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []

/** How many words of the snippet stand around a match. */
function sharedWords(match: Match, snippetWords: Set<string>): number {
  const before = match[0].previousSibling?.textContent?.slice(-CONTEXT_CHARS) ?? ''
  const after = match.at(-1)?.nextSibling?.textContent?.slice(0, CONTEXT_CHARS) ?? ''
  const own = match.map((mark) => mark.textContent).join('')
  return new Set(wordsIn(before + own + after).filter((word) => snippetWords.has(word))).size
}

/** The one that reads like the snippet. Among equals, where the most marked text stands together. */
function bestMatch(matches: Match[], snippet: string): Match | undefined {
  const snippetWords = new Set(wordsIn(snippet))
  const places = matches.map((match) => ({
    match,
    text: match.map((mark) => mark.textContent.toLowerCase()).join(''),
    top: match[0].getBoundingClientRect().top,
  }))
  const scored = places.map(({ match, top }, index) => {
    const near = places
      .slice(index, index + NEIGHBOUR_MARKS)
      .filter((other) => Math.abs(other.top - top) < SAME_LINES_PX)
    const markedChars = [...new Set(near.map(({ text }) => text))].join('').length
    return { match, markedChars, shared: sharedWords(match, snippetWords) }
  })
  return scored.sort((a, b) => b.shared - a.shared || b.markedChars - a.markedChars)[0]?.match
}

/** Sets the meant match apart from the others, and returns its first element. */
export function pointAtMatch(
  item: HTMLElement,
  { markIndex, snippet = '' }: Target,
): HTMLElement | undefined {
  const matches = matchesIn(item)
  const meant =
    markIndex === null ? bestMatch(matches, snippet) : (matches[markIndex] ?? matches.at(-1))
  for (const mark of item.querySelectorAll('mark')) mark.ariaCurrent = null
  for (const mark of meant ?? []) mark.ariaCurrent = 'true'
  return meant?.[0]
}

/** A mark that is well in view stays where it is, so that typing does not shake the page. */
export function scrollToMark(mark: HTMLElement): void {
  const view = mark.closest('[data-scroller]')?.getBoundingClientRect()
  const { top, bottom } = mark.getBoundingClientRect()
  const margin = (view?.height ?? 0) / 8
  if (view && top > view.top + margin && bottom < view.bottom - margin) return
  mark.scrollIntoView({ block: 'center' })
}
