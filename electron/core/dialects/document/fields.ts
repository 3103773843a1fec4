import type { Item } from '../../../../shared/models/handoff'
import { keyOf, splitLabel } from './inline'
import type { Block, Entry, Field, Part } from './model'

/** Where one line holds several fields: `**Date:** … · **Branch:** …`. */
const BETWEEN_FIELDS =
  /(?: [|·•/—–-] |[｜;；，,.。] ?| {2})(?=(?:\*\*)?\p{L}[\p{L} ]{0,24}(?:\*\*)?(?:：|:[ *]))| (?=\*\*[^*]{1,30}(?:[:：]\*\*|\*\*[:：]))/u

/** The labelled values directly under a heading, in lines, list items and two-column tables. */
export function fieldsOf(part: Part): Field[] {
  return part.blocks.flatMap(fieldsOfBlock)
}

function fieldsOfBlock(block: Block): Field[] {
  switch (block.kind) {
    case 'paragraph':
      return block.lines.flatMap(fieldsOfLine)
    case 'list':
      return block.entries.flatMap(fieldsOfEntry)
    case 'table':
      return [block.header, ...block.rows]
        .filter(({ cells }, at) => cells.length === 2 || (at > 0 && cells.length === 3))
        .map(({ cells: [label = '', value = ''], line }) => ({ key: keyOf(label), value, line }))
    default:
      return []
  }
}

const fieldsOfEntry = (entry: Entry): Field[] => [
  ...fieldsOfLine(entry),
  ...entry.children.flatMap(fieldsOfLine),
]

/** The first field keeps the whole line as its value, since a separator may be part of its prose. */
function fieldsOfLine({ text, line }: Item): Field[] {
  return [text, ...text.split(BETWEEN_FIELDS).slice(1)].flatMap((piece) => {
    const split = splitLabel(piece)
    return split ? [{ key: keyOf(split.label), value: split.value, line }] : []
  })
}

export function findField(fields: Field[], ...keys: string[]): Field | undefined {
  return fields.find(({ key, value }) => keys.includes(key) && value !== '')
}

/** The rows of the tables directly under a heading, each as fields named by its columns. */
export function recordsOf(part: Part): Field[][] {
  return part.blocks.flatMap((block) => {
    if (block.kind !== 'table') return []
    const keys = block.header.cells.map(keyOf)
    return block.rows.map(({ cells, line }) =>
      cells.map((value, at) => ({ key: keys[at] ?? '', value, line })),
    )
  })
}
