// Turns lists, prose, tables and subheadings into one kind of tree, so that readers treat them alike.
import type { Item } from '../../../../shared/models/handoff'
import { inlineCode, joinLines } from '../document/blocks'
import { keyOf, splitLabel, withoutNumber } from '../document/inline'
import type { Block, Entry, Part, Row } from '../document/model'
import { labelRole } from '../vocabulary/headings'
import { type Status, statusOfCells, statusOfText } from './status'

export interface Statement extends Item {
  /** A `step` is a numbered list item or subheading. */
  kind: 'heading' | 'step' | 'bullet' | 'task' | 'row' | 'prose' | 'code'
  status: Status | null
  children: Statement[]
}

export function statementsOf(part: Part): Statement[] {
  return [...statementsOfBlocks(part.blocks), ...part.parts.map(statementOfPart)]
}

export const withNested = (statement: Statement): Statement[] => [
  statement,
  ...statement.children.flatMap(withNested),
]

function statementOfPart(part: Part): Statement {
  const text = withoutNumber(part.heading)
  const kind = text === part.heading ? 'heading' : 'step'
  return { kind, text, line: part.line, status: statusOfText(text), children: statementsOf(part) }
}

export const endsWithColon = (text: string): boolean => /[:：][*_]{0,2}$/.test(text)

/** A sentence that ends with a colon takes the block after it. */
function statementsOfBlocks(blocks: Block[]): Statement[] {
  const statements: Statement[] = []
  let leadIn: Statement | undefined
  for (const block of blocks) {
    const found = statementsOfBlock(block)
    if (leadIn) leadIn.children = found
    else statements.push(...found)
    const last = leadIn ? undefined : found.at(-1)
    leadIn = last?.kind === 'prose' && endsWithColon(last.text) ? last : undefined
  }
  return statements
}

function statementsOfBlock(block: Block): Statement[] {
  switch (block.kind) {
    case 'paragraph':
      return splitParagraph(block.lines).map((item) => leaf('prose', item, statusOfText(item.text)))
    case 'list':
      return block.entries.map((entry) => statementOfEntry(entry, block.ordered))
    case 'table':
      return block.rows.map((row) => statementOfRow(row, block.header))
    case 'code': {
      const text = inlineCode(block.text)
      return text ? [leaf('code', { text, line: block.line }, null)] : []
    }
    case 'rule':
      return []
  }
}

function leaf(kind: Statement['kind'], item: Item, status: Status | null): Statement {
  return { ...item, kind, status, children: [] }
}

/** Markdown joins adjacent lines, but one that opens with an emoji or a label stands alone. */
function splitParagraph(lines: Item[]): Item[] {
  const groups: Item[][] = []
  for (const line of lines) {
    const label = splitLabel(line.text)?.label
    const isLabel = label !== undefined && (line.text.startsWith('**') || labelRole(label) !== null)
    const standsAlone =
      isLabel || /^(?:[\p{Extended_Pictographic}✓✗→]|\[[ x]\]|Option \w\b)/u.test(line.text)
    if (standsAlone || groups.length === 0) groups.push([line])
    else groups.at(-1)?.push(line)
  }
  return groups.map((group) => ({
    text: joinLines(group.map(({ text }) => text)),
    line: group[0]?.line ?? 1,
  }))
}

function statementOfEntry({ text, line, checked, children }: Entry, ordered: boolean): Statement {
  return {
    kind: checked !== null ? 'task' : ordered ? 'step' : 'bullet',
    text,
    line,
    status: checked ? 'done' : (statusOfText(text) ?? (checked === false ? 'open' : null)),
    children: children.map((child) => statementOfEntry(child, false)),
  }
}

function statementOfRow({ cells, line }: Row, header: Row): Statement {
  const isSerial = (cell: string, at: number): boolean =>
    (at === 0 && /^\d{1,3}\.?$/.test(cell)) ||
    (keyOf(header.cells[at] ?? '') === 'id' && /^\d+$/.test(cell))
  const said = cells.filter((cell, at) => !/^[-—–]?$/.test(cell) && !isSerial(cell, at))
  return leaf('row', { text: said.join(' — '), line }, statusOfCells(cells))
}
