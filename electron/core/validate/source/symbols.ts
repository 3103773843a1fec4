// Finds names in source text of any language, by the shapes that languages share.
import memoize from 'memoize'
import { isSettings } from './kinds'
import { flowOf, shareOf, type Source } from './source'

/** Where a file has a name. Lines count from 0. */
export interface Site {
  source: Source
  /** The first definition, or else the first mention. */
  line: number
  /** Empty if the file only uses the name. */
  definitions: number[]
}

const MAX_DEFINITIONS = 20
/** A longer line is minified or data, and defines nothing that a person would cite. */
const MAX_LINE_CHARS = 400
const NAME_CHARACTER = /[\p{L}\p{N}_$]/u

const AFTER_KEYWORD =
  /(?:^|[\s(#])(?:function\*?|def[a-z]{0,8}|class|interface|type|typealias|enum|struct|trait|fn|func|fun|const|let|var|val|static|mod|module|namespace|object|record|protocol|sub|proc|model|macro_rules!|table|view|index|exists|column) (?:mut |\([^()]*\) ?|<[^<>]*> |[\w.]+\.)?["`]?$/i
const IMPORT =
  /^\s*(?:import|from|use|using|require|include|#include|alias)\b|\brequire\(|\bimport\(/
/** Modifiers and a type, as before a method or a field in the C family. */
const DECLARATION_START = /^(?:[\w@$:<>[\],.?*&]+ )*[*&]*(?:\w+::)?$/
const STATEMENT_START =
  /^(?:return|await|new|throw|raise|else|elif|yield|if|unless|while|for|switch|match|case|when|with|not|assert|print|echo|defer|go|try|delete|typeof|export default)\b/
const ASSIGNMENT = /^(?:\s?:[^=]{1,80})?\s*(?:=(?![=>])|<-|:=)/
/** Where a type would stand, an operator shows an expression: `ok && run(`, `? run(`. */
const OPERATOR_BEFORE = /[,:] $|(?:^| )(?:[?<>]|&&|<<|>>|and|or|in|do|then) |^[*&] /
const PARAMETERS = /^\s?(?:<[^()]*>)?\(/

/** A long handoff names one symbol many times, and a large file is slow to go through. */
const finderFor = memoize((source: Source) => memoize((name: string) => scan(source, name)), {
  cache: new WeakMap(),
})

/** Null unless the code, comments aside, has the name as a whole word. */
export const findSite = (source: Source | null, name: string): Site | null =>
  source && finderFor(source)(name)

function scan(source: Source, name: string): Site | null {
  if (!source.text.includes(name)) return null
  const definitions: number[] = []
  let mention: number | undefined
  for (const [line, text] of source.code.entries()) {
    const column = columnOf(text, name)
    if (column === -1) continue
    mention ??= line
    const isDefinition = isSettings(source.path)
      ? isKey(text, column, name)
      : defines(text, column, name, source.code[line + 1] ?? '')
    if (isDefinition && definitions.push(line) === MAX_DEFINITIONS) break
  }
  return mention === undefined ? null : { source, line: definitions[0] ?? mention, definitions }
}

export const isDefined = (site: Site | null | undefined): site is Site =>
  Boolean(site?.definitions.length)

export const mentionLines = ({ code }: Source, name: string): number[] =>
  code.flatMap((text, line) => (columnOf(text, name) === -1 ? [] : line))

export const isCall = (text: string, name: string): boolean =>
  text.charAt(columnOf(text, name) + name.length) === '('

/** Whether the file only calls the name, as a function of its own: it neither imports nor defines it. */
export function isOnlyCalled({ source, definitions }: Site, name: string): boolean {
  const isBareCall = (text: string): boolean =>
    isCall(text, name) && !/[.:>]/.test(text.charAt(columnOf(text, name) - 1))
  return (
    definitions.length === 0 &&
    mentionLines(source, name).every((line) => isBareCall(source.code[line] ?? ''))
  )
}

function columnOf(text: string, name: string): number {
  for (let at = text.indexOf(name); at !== -1; at = text.indexOf(name, at + name.length)) {
    const neighbours = text.charAt(at - 1) + text.charAt(at + name.length)
    if (!NAME_CHARACTER.test(neighbours)) return at
  }
  return -1
}

function isKey(text: string, column: number, name: string): boolean {
  return (
    /^[\s{-]*["']?$/.test(text.slice(0, column)) &&
    /^["']? ?[:=]/.test(text.slice(column + name.length))
  )
}

function defines(text: string, column: number, name: string, nextLine: string): boolean {
  if (text.length > MAX_LINE_CHARS || IMPORT.test(text)) return false
  const before = text.slice(0, column).trimStart().replace(/\s+/g, ' ')
  const after = text.slice(column + name.length).trimEnd()
  // An option such as `-keep class a.Name` only speaks of the name.
  if (/^--?\w/.test(before)) return false
  // In a list of imports, `type Name,` looks like a declaration.
  if (AFTER_KEYWORD.test(before)) return !/^,|^ as /.test(after) && !(before === 'type ' && !after)
  if (!DECLARATION_START.test(before) || STATEMENT_START.test(before)) return false
  // Indented and without a type, it is a named argument or an attribute.
  if (ASSIGNMENT.test(after)) return before !== '' || column === 0 || after.startsWith(' ')
  if (!PARAMETERS.test(after))
    return before === '' && /^: (?:async )?(?:function|\(.*=>)/.test(after)
  // `Queue::push(…) {` defines, and `Queue::push(…);` calls.
  if (/^(?:\w+::)+$/.test(before)) return /\{$/.test(after) || nextLine.trim() === '{'
  if (before !== '') return !OPERATOR_BEFORE.test(before)
  // In `run(function () {`, the brace opens an argument.
  const isOpen = after.split('(').length > after.split(')').length
  return !isOpen && (/\)(?::[^=]+)? ?\{$/.test(after) || nextLine.trim() === '{')
}

const indentOf = (line: string): number => line.length - line.trimStart().length

/** The line after the last of the block that starts here, judged by indentation. */
export function blockEnd({ code }: Source, start: number): number {
  const indent = indentOf(code[start] ?? '')
  let end = start + 1
  for (let line = end; line < code.length; line++) {
    const text = code[line] ?? ''
    if (text.trim() === '') continue
    if (indentOf(text) <= indent && !/^(?:[{})\]>]|end\b|where\b)/.test(text.slice(indent))) break
    end = line + 1
  }
  return end
}

/** The keys of every line of a site's definitions. */
export function definitionKeys({ source, definitions }: Site): string[] {
  return definitions.flatMap((line) => source.keys.slice(line, blockEnd(source, line)))
}

/** The share of the older definition's body that the newer one still has. */
export function bodyKept(older: Site, newer: Site): number {
  const keys = definitionKeys(older).filter(Boolean)
  const newKeys = definitionKeys(newer).filter(Boolean)
  const flow = flowOf(newKeys)
  if (keys.length === 1) {
    // A constant's value counts, and its modifiers do not.
    const valueOf = (text: string): string => text.slice(text.indexOf('=') + 1).trim()
    const [key = ''] = keys
    const isKept = newKeys.length === 1 ? valueOf(key) === valueOf(flow) : flow.includes(` ${key} `)
    return isKept || !key.includes('=') ? 1 : 0
  }
  if (newer.source.flow.includes(flowOf(keys))) return 1
  return shareOf(keys.slice(1), (key) => flow.includes(` ${key} `))
}

const RENAMED_BODY_SHARE = 0.6

/** The new name of a definition, if the newer file has the same one under a name that is new. */
export function newNameOf(older: Site, name: string, newer: Source): string | null {
  const [before = '', after = ''] = ` ${older.source.keys[older.line] ?? ''} `.split(` ${name} `)
  const body = definitionKeys(older).slice(1)
  for (const key of newer.counts.keys()) {
    const padded = ` ${key} `
    if (!padded.startsWith(`${before} `) || !padded.endsWith(` ${after}`)) continue
    const candidate = padded.slice(before.length + 1, padded.length - after.length - 1)
    if (!/^[\w$]+$/.test(candidate) || older.source.count(key) > 0) continue
    const site = findSite(newer, candidate)
    if (!isDefined(site) || findSite(older.source, candidate)) continue
    const flow = flowOf(definitionKeys(site))
    if (shareOf(body, (line) => flow.includes(` ${line} `)) >= RENAMED_BODY_SHARE) return candidate
  }
  return null
}
