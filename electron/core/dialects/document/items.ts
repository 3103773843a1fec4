import type { Item } from '../../../../shared/models/handoff'
import { inlineCode, joinLines } from './blocks'
import type { Block, Part } from './model'
import { allParts } from './outline'

/** One item for each statement under a heading. */
export function itemsOf(part: Part | undefined): Item[] {
  return part ? allParts(part).flatMap(({ blocks }) => blocks.flatMap(itemsOfBlock)) : []
}

function itemsOfBlock(block: Block): Item[] {
  switch (block.kind) {
    case 'paragraph':
      return [
        { text: joinLines(block.lines.map(({ text }) => text)), line: block.lines[0]?.line ?? 1 },
      ]
    case 'list':
      return block.entries.map(({ text, line }) => ({ text, line }))
    case 'table':
      return block.rows.map(({ cells, line }) => ({ text: cells.join(' — '), line }))
    case 'code':
      return [{ text: inlineCode(block.text), line: block.line }].filter(({ text }) => text)
    case 'rule':
      return []
  }
}
