import { colours } from './colours'
import { oneLine } from './streams'

type Paint = (text: string) => string

export interface Column<Row> {
  title: string
  text: (row: Row) => string | null
  paint?: (row: Row) => Paint
  /** Gives way when the terminal is narrow. */
  isElastic?: boolean
  /** Its end says most, so it is cut at the start. */
  isPath?: boolean
  /** Left out on a narrower terminal. */
  minScreenWidth?: number
}

type Measure = (text: string) => number

const GAP = 2
const MIN_ELASTIC_WIDTH = 10
const LAST_COLUMN_SHARE = 1.5
/** Keeps one long cell from pushing the next columns far out, where there is no terminal to fit. */
const MAX_WIDTH = 60

/** Whether each character fills one cell: Latin letters, their punctuation, and Baton's own marks. */
export const isNarrow = (text: string): boolean =>
  /^[ -~\xae-\u024f\u2010-\u2027▲●○✓✕◐]*$/.test(text)

/** Aligned lines under a heading. On a terminal they are cut to fit; a pipe gets the last column whole. */
export async function table<Row>(
  rows: readonly Row[],
  allColumns: readonly Column<Row>[],
  screenWidth: number = process.stdout.columns || Infinity,
): Promise<string[]> {
  const columns = allColumns.filter(({ minScreenWidth = 0 }) => screenWidth >= minScreenWidth)
  const cells = [
    columns.map(({ title }) => title),
    ...rows.map((row) => columns.map(({ text }) => oneLine(text(row) ?? ''))),
  ]
  // Its Unicode tables take longer to load than a running service takes to answer.
  const wide = cells.flat().every(isNarrow) ? null : (await import('string-width')).default
  const measure: Measure = (text) => (wide && !isNarrow(text) ? wide(text) : text.length)
  const widths = columns.map(({ isElastic }, at) => {
    const widest = cells.reduce((most, line) => Math.max(most, measure(line[at] ?? '')), 0)
    return isElastic && at < columns.length - 1 ? Math.min(widest, MAX_WIDTH) : widest
  })
  shrink(widths, columns, screenWidth - GAP * (columns.length - 1))

  return cells.map((line, lineAt) => {
    const row = rows[lineAt - 1]
    const padded = columns.map(({ paint, isPath }, at) => {
      const width = widths[at] ?? 0
      const text = cut(line[at] ?? '', width, measure, isPath)
      const painted = text && (row === undefined ? colours.dim(text) : paint?.(row)(text))
      return (painted ?? text) + ' '.repeat(width - measure(text) + GAP)
    })
    return padded.join('').trimEnd()
  })
}

function shrink(widths: number[], columns: readonly { isElastic?: boolean }[], room: number): void {
  for (let excess = widths.reduce((sum, width) => sum + width) - room; excess > 0; excess--) {
    // The last column is the one that people read, and may stay wider than the rest.
    const spare = widths.map((width, at) =>
      columns[at]?.isElastic && width > MIN_ELASTIC_WIDTH
        ? width / (at === widths.length - 1 ? LAST_COLUMN_SHARE : 1)
        : 0,
    )
    const most = Math.max(...spare)
    if (most === 0) return
    const at = spare.indexOf(most)
    widths[at] = (widths[at] ?? 0) - 1
  }
}

function cut(text: string, width: number, measure: Measure, keepsEnd = false): string {
  if (measure(text) <= width) return text
  const characters = isNarrow(text)
    ? text.split('')
    : [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment)
  let kept = ''
  for (const character of keepsEnd ? characters.reverse() : characters) {
    const longer = keepsEnd ? character + kept : kept + character
    if (measure(longer) >= width) break
    kept = longer
  }
  return keepsEnd ? `…${kept.trimStart()}` : `${kept.trimEnd()}…`
}
