const FENCE = /^\s*(?:(?:[-*+]|\d{1,3}[.)]) +)?(`{3,}(?=[^`]*$)|~{3,})\s*(.*)$/

function fenceOf(line: string): { mark: string; info: string } | null {
  const [, mark, info = ''] = FENCE.exec(line) ?? []
  return mark === undefined ? null : { mark, info }
}

/** For each line, whether it belongs to a fenced block. Blanks a fence that is never closed. */
export function markFenced(lines: string[]): boolean[] {
  const fenced = lines.map(() => false)
  let open: { mark: string; at: number } | null = null
  for (const [at, line] of lines.entries()) {
    const fence = fenceOf(line)
    if (!fence) continue
    if (!open) open = { mark: fence.mark, at }
    else if (fence.info === '' && fence.mark.startsWith(open.mark)) {
      fenced.fill(true, open.at, at + 1)
      open = null
    }
  }
  if (open) lines[open.at] = ''
  return fenced
}

const MAX_CHAT_LINES = 4

/** Blanks the fence around a file that was pasted whole, with the chat before and after it. */
export function unwrapFence(lines: string[]): void {
  const fences = lines.flatMap((line, at) => (fenceOf(line) ? [at] : []))
  const [first, last] = [fences[0], fences.at(-1)]
  if (first === undefined || last === undefined) return
  const info = fenceOf(lines[first] ?? '')?.info ?? ''
  if (!/^(?:markdown|md|text|txt|plaintext|json|xml|)$/i.test(info)) return

  const end = fences.length % 2 === 0 ? last : lines.length
  const isChat = (around: string[]): boolean =>
    around.filter(Boolean).length <= MAX_CHAT_LINES &&
    !around.some((line) => /^(?:#|[-*] )/.test(line))
  if (!isChat(lines.slice(0, first)) || !isChat(lines.slice(end + 1))) return
  // A short note that merely quotes a command has no structure inside its fence.
  const opening = lines
    .slice(first + 1, end)
    .filter(Boolean)
    .slice(0, 12)
  const isDocument =
    /^(?:markdown|md)$/i.test(info) || lines.slice(0, first).every((line) => line === '')
  if (
    !isDocument &&
    !opening.some((line) => /^(?:##+ |\*\*|---$|<\w+>$|[{[]$|# .*hand)/i.test(line))
  )
    return
  lines.fill('', 0, first + 1).fill('', end)
}
