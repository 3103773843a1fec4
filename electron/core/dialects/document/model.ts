import type { Item } from '../../../../shared/models/handoff'

/** A list item. Its text holds its own paragraphs, and `children` the list nested in it. */
export interface Entry extends Item {
  checked: boolean | null
  children: Entry[]
}

export interface Row {
  cells: string[]
  line: number
}

export type Block =
  | { kind: 'paragraph'; lines: Item[]; quoted: boolean }
  | { kind: 'list'; entries: Entry[]; ordered: boolean }
  | { kind: 'table'; header: Row; rows: Row[] }
  | { kind: 'code'; text: string; language: string; line: number }
  | { kind: 'rule' }

/** A heading with all that stands under it. */
export interface Part {
  heading: string
  /** The heading as vocabularies spell it. */
  key: string
  /** 1 to 6, more for a line that only acts as a heading, and 0 for the whole file. */
  depth: number
  line: number
  blocks: Block[]
  parts: Part[]
  /** In the current part of a running log: how many lines of older entries it stands below. */
  linesBehind?: number
  /** Set there on the entry that was kept, if the log has several older ones. */
  isNewestEntry?: boolean
}

/** A labelled value, however it was written. */
export interface Field {
  key: string
  value: string
  line: number
}

export interface HandoffDocument {
  /** With forward slashes. */
  path: string
  text: string
  /** A JSON file has a part for each key, and its single values as front matter. */
  isJson: boolean
  frontMatter: Field[]
  root: Part
  warnings: string[]
}
