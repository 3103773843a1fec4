// Gives a JSON file the shape of a Markdown one, so that the same readers serve both.
import { isObject } from '../../system/json'
import type { Block, Field, HandoffDocument, Part, Row } from './model'
import { newPart } from './outline'

const MAX_DEPTH = 3
const MAX_VALUES = 5000
const MAX_COLUMNS = 20
const MAX_TEXT_LENGTH = 4000

type Parsed = Pick<HandoffDocument, 'root' | 'frontMatter' | 'warnings'>

/** Null if the text is not a JSON object or array. */
export function parseJson(text: string): Parsed | null {
  if (!/^\s*[{[]/.test(text)) return null
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch {
    return null
  }
  const walk: Walk = { lineOf: lineFinder(text), fields: [], valuesLeft: MAX_VALUES }
  const root = partOf('', value, 0, walk)
  const warnings =
    walk.valuesLeft > 0
      ? []
      : [`The file is very long. Its fields come from the first ${MAX_VALUES} values.`]
  return { root, frontMatter: walk.fields, warnings }
}

interface Walk {
  lineOf: (text: string) => number
  fields: Field[]
  valuesLeft: number
}

/** Answers with the line of a string's next occurrence, so strings are asked for in file order. */
function lineFinder(json: string): (text: string) => number {
  const linesByText = new Map<string, number[]>()
  let line = 1
  for (const [token] of json.matchAll(/\n|"[^"\\]*(?:\\.[^"\\]*)*"/g)) {
    if (token === '\n') {
      line++
      continue
    }
    const text = JSON.parse(token) as string
    const lines = linesByText.get(text) ?? []
    lines.push(line)
    linesByText.set(text, lines)
  }
  for (const lines of linesByText.values()) lines.reverse()
  let last = 1
  return (text) => {
    const lines = linesByText.get(text) ?? []
    while ((lines.at(-1) ?? last) < last) lines.pop()
    return (last = lines.pop() ?? last)
  }
}

function take<Value>(values: Value[], walk: Walk): Value[] {
  const taken = values.slice(0, walk.valuesLeft)
  walk.valuesLeft -= taken.length
  return taken
}

function partOf(name: string, value: unknown, depth: number, walk: Walk): Part {
  const part = newPart(wordsOfKey(name), depth, depth === 0 ? 1 : walk.lineOf(name))
  if (Array.isArray(value)) {
    part.blocks = blocksOfArray(take(value, walk), walk)
  } else if (isObject(value)) {
    const members = depth < MAX_DEPTH ? take(Object.entries(value), walk) : []
    part.parts = members.map(([key, member]) => partOf(key, member, depth + 1, walk))
  } else if (typeof value === 'string' && value.trim() !== '') {
    const item = { text: textOf(value), line: walk.lineOf(value) }
    part.blocks = [{ kind: 'paragraph', lines: [item], quoted: false }]
    if (depth < MAX_DEPTH) walk.fields.push({ key: part.key, value: item.text, line: item.line })
  }
  return part
}

/** Strings become a list, and objects a table with a column for each key. */
function blocksOfArray(values: unknown[], walk: Walk): Block[] {
  const keys = [...new Set(values.filter(isObject).flatMap(Object.keys))].slice(0, MAX_COLUMNS)
  const header: Row = { cells: keys.map(wordsOfKey), line: 1 }
  return values.flatMap((value): Block[] => {
    if (typeof value === 'string') {
      const entry = { text: textOf(value), line: walk.lineOf(value), checked: null, children: [] }
      return [{ kind: 'list', entries: [entry], ordered: false }]
    }
    if (!isObject(value)) return []
    const [line = 1] = Object.keys(value).map(walk.lineOf)
    return [
      { kind: 'table', header, rows: [{ cells: keys.map((key) => textOf(value[key])), line }] },
    ]
  })
}

const wordsOfKey = (key: string): string => key.replace(/_|(?<=[a-z])(?=[A-Z])/g, ' ')

function textOf(value: unknown): string {
  const members: unknown[] = Array.isArray(value) ? value : [value]
  const text = members.filter((member) => typeof member === 'string').join(', ')
  return text.slice(0, MAX_TEXT_LENGTH).replace(/\s+/g, ' ').trim()
}
