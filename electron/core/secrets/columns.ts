import type { Span } from '../../../shared/models/basics'
import { matchAt } from './captures'
import { cuedPattern } from './cues'
import { isNamedSecret } from './named-value'
import { classifyName } from './names'

const TELLING_CELL = cuedPattern(
  ['passw', 'secret', 'token', 'key'],
  /(?:password|passwd|secret|token|key)"? {0,40}(?:[,;|\t]|\r?\n)/iy,
)
const MAX_HEADER_CHARS = 300
const HEADING = /^ *"?[A-Za-z][\w -]{0,30}"? *$/
const ROW = /\r?\n([^\r\n]{1,4000})/y
const RULE = /^[-+|:= ]+$/

/** The cells below a telling heading, in CSV or in a table of Markdown or a database's shell. */
export function inColumns(text: string): Span[] {
  const spans: Span[] = []
  let readTo = 0
  for (const { index } of TELLING_CELL(text)) {
    if (index < readTo) continue
    const lead = text.slice(Math.max(0, index - MAX_HEADER_CHARS), index)
    const start = index - lead.length + lead.lastIndexOf('\n') + 1
    const header = /^[^\r\n]*/.exec(text.slice(start, index + MAX_HEADER_CHARS))?.[0] ?? ''
    readTo = start + header.length
    // Code puts a space after a comma, and ends a line with one.
    const separator = /\||\t|[,;](?=\S)/.exec(header)?.[0]
    const headings = separator ? header.split(separator) : []
    const names = headings.filter((cell) => separator !== '|' || cell.trim() !== '')
    if (!separator || names.length < 2 || !names.every((cell) => HEADING.test(cell))) continue

    for (let row = matchAt(text, ROW, readTo); row; row = matchAt(text, ROW, readTo)) {
      const line = row[1] ?? ''
      const cells = line.split(separator)
      const isRule = RULE.test(line)
      if (!isRule && cells.length !== headings.length) break
      readTo += row[0].length
      if (!isRule) spans.push(...secretCells(headings, cells, readTo - line.length))
    }
  }
  return spans
}

function secretCells(headings: string[], cells: string[], rowStart: number): Span[] {
  let cellStart = rowStart
  return cells.flatMap((cell, column) => {
    const name = (headings[column] ?? '').replaceAll('"', '').trim()
    const value = cell.trim().replace(/^["`]|["`]$/g, '')
    const start = cellStart + cell.indexOf(value)
    cellStart += cell.length + 1
    const kind = classifyName(name)
    const isSecret = kind !== null && !/\s/.test(value) && isNamedSecret(name, kind, value, 'line')
    return isSecret ? { start, end: start + value.length } : []
  })
}
