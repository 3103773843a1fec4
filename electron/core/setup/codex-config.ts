// Baton's MCP entry in Codex's config.toml. Only that entry's lines change, so comments survive.
import { isDeepStrictEqual } from 'node:util'
import { parse as parseToml, stringify, TomlError } from 'smol-toml'
import { tryOrNull } from '../../../shared/errors'
import type { JsonObject } from '../system/json'
import type { OwnCommand } from '../system/own-command'
import type { ConfigSyntax } from './config-file'
import { sectionOf, SERVER_NAME, wantedServer } from './entries'

const SERVERS = 'mcp_servers'
const TABLE_START = /^(?=[ \t]*\[.*\][ \t]*(?:#.*)?$)/m
const OWN_TABLE = new RegExp(`^\\s*\\[\\s*${SERVERS}\\s*\\.\\s*["']?${SERVER_NAME}["']?\\s*[.\\]]`)
/** Comments at the end of a table are about the next one. */
const CLOSING_COMMENTS = /^[ \t]*#.*(?:\s*^[ \t]*#.*)*\s*(?![^])/m

function parse(text: string): JsonObject {
  try {
    // The clone has ordinary objects, whatever the parser builds.
    return structuredClone(parseToml(text, { integersAsBigInt: 'asNeeded' }))
  } catch (cause) {
    // The parser's message quotes the file, which can hold keys.
    const place = cause instanceof TomlError ? ` at line ${cause.line}` : ''
    throw new Error(`it is not valid TOML${place}`, { cause })
  }
}

function hasEntriesFor(config: JsonObject, command: OwnCommand | null): boolean {
  const servers = sectionOf(config, SERVERS)
  return isDeepStrictEqual(servers[SERVER_NAME], wantedServer(servers, command))
}

function withoutOwnServer(config: JsonObject): JsonObject {
  const servers = Object.entries(sectionOf(config, SERVERS))
  return { ...config, [SERVERS]: servers.filter(([name]) => name !== SERVER_NAME) }
}

function textFor(text: string, command: OwnCommand | null): string {
  const config = parse(text)
  if (hasEntriesFor(config, command)) return text
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n'
  const tables = text.split(TABLE_START)
  const kept = tables
    .map((table) => (OWN_TABLE.test(table) ? (CLOSING_COMMENTS.exec(table)?.[0] ?? '') : table))
    .join('')
  // The empty line before the entry goes with it.
  const rest = OWN_TABLE.test(tables.at(-1) ?? '') ? kept.replace(/(?<=\n)\r?\n$/, '') : kept
  const server = wantedServer(sectionOf(config, SERVERS), command)
  const entry = server ? stringify({ [SERVERS]: { [SERVER_NAME]: server } }).trim() : ''
  const gap = rest === '' ? '' : lineEnd.repeat(rest.endsWith('\n') ? 1 : 2)
  const result = entry === '' ? rest : rest + gap + `${entry}\n`.replaceAll('\n', lineEnd)

  const after = tryOrNull(() => parse(result))
  const isRight =
    after &&
    hasEntriesFor(after, command) &&
    isDeepStrictEqual(withoutOwnServer(after), withoutOwnServer(config))
  if (!isRight) throw new Error(`its "${SERVERS}" are not written as one table for each server`)
  return result
}

export const codexConfigSyntax: ConfigSyntax = { parse, hasEntriesFor, textFor }
