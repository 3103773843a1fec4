/** Scrolls to where the most different marked words stand close together, else to the element. */
export function scrollToMatch(element: HTMLElement): void {
  const marks = [...element.querySelectorAll('mark')].map((mark) => ({
    mark,
    word: mark.textContent.toLowerCase(),
    top: mark.getBoundingClientRect().top,
  }))
  const scores = marks.map(({ top }, index) => {
    const near = marks.slice(index, index + 8).filter((other) => Math.abs(other.top - top) < 30)
    return new Set(near.map(({ word }) => word)).size
  })
  const best = marks[scores.indexOf(scores.reduce((a, b) => Math.max(a, b), 0))]
  if (best) best.mark.scrollIntoView({ block: 'center' })
  else element.scrollIntoView({ block: 'start' })
}
