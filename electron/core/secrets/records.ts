// Values whose telling name stands further off than on their own line.
import type { Span } from '../../../shared/models/basics'
import { captures, matchesOf } from './captures'
import { cuedPattern } from './cues'
import { isNamedSecret } from './named-value'
import { classifyName } from './names'
import { isPlaceholder } from './values'

const INSERT = cuedPattern(
  ['insert into'],
  /insert into [^(\r\n]{1,80}\(([^()]{1,600})\)\s{0,20}values\s{0,20}((?:\((?:'[^']{0,400}'|[^()']|\(\)){1,600}\),?\s{0,20}){1,200})/diy,
)
const SQL_ROW = /\((?:'[^']*'|[^()']|\(\))+\)/g
const SQL_CELL = /(?:'[^']*'|[^,'])+/g

/** The values that an `INSERT` gives to a telling column. */
function inInserts(text: string): Span[] {
  return INSERT(text).flatMap((insert) => {
    const [, columns = '', rows = ''] = insert
    const names = columns.split(',').map((name) => name.replace(/[\s"`[\]]/g, ''))
    const rowsAt = insert.indices?.[2]?.[0] ?? 0
    return matchesOf(rows, SQL_ROW).flatMap((row) =>
      matchesOf(row[0].slice(1), SQL_CELL).flatMap((cell, column) => {
        const name = names[column] ?? ''
        const kind = classifyName(name)
        const value = /^\s*'(.*)'/.exec(cell[0])?.[1]
        if (!kind || !value || !isNamedSecret(name, kind, value, 'string')) return []
        const start = rowsAt + row.index + cell.index + cell[0].indexOf("'") + 2
        return { start, end: start + value.length }
      }),
    )
  })
}

const SECRET_KIND = cuedPattern(['kind: secret'], /kind: Secret\b(?!\w)/y)
const DATA_BLOCK = /^(?:stringData|data):\r?\n(?:[ \t]+[^\r\n]*\r?\n?){1,200}/gm
const DATA_VALUE = /^[ \t]+[\w.-]{1,100}: ["']?([^\s"']{4,})/dgm
const MAX_MANIFEST_CHARS = 20_000

/** All data of a Kubernetes secret, whatever its names. */
function inManifests(text: string): Span[] {
  let readTo = 0
  return SECRET_KIND(text).flatMap(({ index }) => {
    if (index < readTo) return []
    const from = Math.max(readTo, index - MAX_MANIFEST_CHARS)
    const start = from + text.slice(from, index).lastIndexOf('\n---') + 1
    const [manifest = ''] = text.slice(start, index + MAX_MANIFEST_CHARS).split('\n---', 1)
    readTo = start + manifest.length
    return matchesOf(manifest, DATA_BLOCK).flatMap((block) =>
      captures(matchesOf(block[0], DATA_VALUE), (value) => !isPlaceholder(value)).map((span) => ({
        start: start + block.index + span.start,
        end: start + block.index + span.end,
      })),
    )
  })
}

export const inRecords = (text: string): Span[] => [...inInserts(text), ...inManifests(text)]
