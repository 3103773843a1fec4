import { markFenced } from './fences'

/** Blanks HTML comments, except in fences and inline code. */
export function blankComments(lines: string[]): void {
  const fenced = markFenced([...lines])
  const lastClose = lines.findLastIndex((line) => line.includes('-->'))
  let open = false
  for (const [at, line] of lines.slice(0, lastClose + 1).entries()) {
    if (!open && (fenced[at] || !line.includes('<!--'))) continue
    const rest: string = (open ? `<!--${line}` : line).replace(/(?<!`)<!--(?:(?!<!--).)*?-->/g, '')
    open = rest.trimStart().startsWith('<!--')
    lines[at] = open ? '' : rest.trimEnd()
  }
}
