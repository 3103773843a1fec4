import path from 'node:path'
import { applyEdits, modify } from 'jsonc-parser'
import { BatonError } from '../../../shared/errors'
import { causeOf } from '../system/files'
import { isObject, type JsonObject } from '../system/json'
import type { OwnCommand } from '../system/own-command'
import { seeFile, type SeenFile } from '../write/files'
import type { Editor, JsonEdit } from './entries'

/** One of the user's configuration files. */
export interface ConfigFile {
  seen: SeenFile
  /** Empty if there is no file. */
  text: string
  /** What precedes the text, which is a byte-order mark or nothing. */
  lead: Buffer
  json: JsonObject
  /** The text with Baton's entries for this command, or with null without any. */
  textFor: (command: OwnCommand | null) => string
  hasEntriesFor: (command: OwnCommand | null) => boolean
}

/** How Baton's entries stand in one kind of file. Each function throws the cause of a refusal. */
export interface ConfigSyntax {
  parse: (text: string) => JsonObject
  hasEntriesFor: (json: JsonObject, command: OwnCommand | null) => boolean
  textFor: (text: string, command: OwnCommand | null) => string
}

export function openConfigFile(file: string, syntax: ConfigSyntax): ConfigFile {
  // The user's own config is often a link into a repository of dotfiles.
  const seen = seeFile(path.dirname(file), path.basename(file), 'anywhere')
  const bytes = seen.bytes ?? Buffer.alloc(0)
  const text = refusing(file, () => new TextDecoder('utf-8', { fatal: true }).decode(bytes))
  const json = refusing(file, () => syntax.parse(text))
  return {
    seen,
    text,
    json,
    lead: bytes.subarray(0, bytes.length - Buffer.byteLength(text)),
    textFor: (command) => refusing(file, () => syntax.textFor(text, command)),
    hasEntriesFor: (command) => refusing(file, () => syntax.hasEntriesFor(json, command)),
  }
}

export const jsonSyntax = (editor: Editor): ConfigSyntax => ({
  parse,
  hasEntriesFor: (json, command) => editor(json, command).length === 0,
  textFor(text, command) {
    const result = editor(parse(text), command).reduce(edited, text)
    // Of a key that occurs twice, the first is edited but the last counts.
    if (editor(parse(result), command).length > 0) throw new Error('it has a key twice')
    return result
  },
})

function parse(text: string): JsonObject {
  let json: unknown
  try {
    json = JSON.parse(text.trim() || '{}')
  } catch (cause) {
    // Some of the parser's messages quote the file, which can hold keys.
    const place = /at position \d+(?: \(line \d+ column \d+\))?$/.exec(causeOf(cause))
    throw new Error(`it is not valid JSON${place ? ` ${place[0]}` : ''}`, { cause })
  }
  if (!isObject(json)) throw new Error('it is not a JSON object')
  return json
}

/** In the file's own indentation and line ends. What is not edited keeps its bytes. */
function edited(text: string, { keys, value }: JsonEdit): string {
  const body = text.trim() === '' ? '{}\n' : text
  const indent = /^[ \t]+(?=")/m.exec(body)?.[0] ?? '  '
  const formattingOptions = { insertSpaces: !indent.startsWith('\t'), tabSize: indent.length }
  return applyEdits(body, modify(body, keys, value, { formattingOptions }))
}

function refusing<Result>(file: string, work: () => Result): Result {
  try {
    return work()
  } catch (cause) {
    const message = `Cannot change ${file}: ${causeOf(cause)}. It is left as it is.`
    throw new BatonError('refused', message, { path: file, cause })
  }
}
