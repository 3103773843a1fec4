// Makes recorded changes on a text, as the agent's tool would have.
import type { Change } from './events'

export const withStraightQuotes = (text: string): string =>
  text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"')

/** A null text is a missing file. Undefined unless each change has exactly one place to go. */
export function applyChanges(
  changes: readonly Change[],
  original: string | null,
  appends: boolean,
): string | undefined {
  const withLineEnds = (text: string): string =>
    original?.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text
  let text = original ?? undefined
  for (const change of changes) {
    const [before, after] = [withLineEnds(change.before ?? ''), withLineEnds(change.after)]
    if (change.before === null) text = after
    else if (before === '' && (!text || appends)) text = (text ?? '') + after
    else text = replaced(text ?? '', { ...change, before, after })
    if (text === undefined) break
  }
  return text
}

function replaced(
  text: string,
  { before, after, replacesAll }: Change & { before: string },
): string | undefined {
  if (before === '') return undefined
  // The agent types straight quotes, and its tool finds them in a file that has curly ones.
  const at = text.includes(before)
    ? -1
    : withStraightQuotes(text).indexOf(withStraightQuotes(before))
  const found = at < 0 ? before : text.slice(at, at + before.length)
  const parts = text.split(found)
  if (parts.length < 2 || (parts.length > 2 && !replacesAll)) return undefined
  return parts.join(at < 0 ? after : curledLike(found, after))
}

function curledLike(model: string, text: string): string {
  return text.replace(/['"]/g, (mark, at: number) => {
    const [opening, closing] = mark === '"' ? (['“', '”'] as const) : (['‘', '’'] as const)
    if (!model.includes(opening) && !model.includes(closing)) return mark
    return /[\s([{—–]/.test(text[at - 1] ?? ' ') ? opening : closing
  })
}
