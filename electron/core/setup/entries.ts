// What Baton adds to Claude Code's two files, as edits to their JSON.
import { isDeepStrictEqual } from 'node:util'
import { asObject, isObject, type JsonObject } from '../system/json'
import { OWN_VARIABLES, type OwnCommand } from '../system/own-command'
import { shellQuote } from '../system/programs'

/** An undefined value removes the key. */
export interface JsonEdit {
  keys: string[]
  value: unknown
}

/** Null for the command removes Baton. Throws, with the cause, on a shape it does not know. */
export type Editor = (json: JsonObject, command: OwnCommand | null) => JsonEdit[]

const EVENTS = ['SessionStart', 'PreCompact', 'SessionEnd']
/** Ends each of Baton's hook commands, so that it is known again wherever Baton was installed. */
const MARK = ' # Baton'
const SERVER_NAME = 'baton'

/** Claude Code runs hooks in a POSIX shell, on Windows that of Git. */
function hookLine({ program, entry, variables }: OwnCommand, event: string): string {
  const quoted = (...words: string[]): string => shellQuote(words, 'linux')
  const assignments = Object.entries(variables).map(([name, value]) => `${name}=${quoted(value)}`)
  return [...assignments, quoted(program, entry, 'hook', event)].join(' ') + MARK
}

const commandOf = (hook: unknown): unknown => asObject(hook)['command']
const isOwnHook = (hook: unknown): boolean => String(commandOf(hook)).endsWith(MARK)

function hooksOf(group: unknown): unknown[] {
  const { hooks } = asObject(group)
  return Array.isArray(hooks) ? hooks : []
}

function withoutOwnHooks(groups: unknown[]): unknown[] {
  return groups.flatMap((group) => {
    if (!hooksOf(group).some(isOwnHook)) return [group]
    const hooks = hooksOf(group).filter((hook) => !isOwnHook(hook))
    return hooks.length === 0 ? [] : [{ ...asObject(group), hooks }]
  })
}

function sectionOf(json: JsonObject, key: string): JsonObject {
  const section = json[key] === undefined ? {} : json[key]
  if (!isObject(section)) throw new Error(`"${key}" is not an object`)
  return section
}

/** A section that held only Baton's entries goes with them. */
function editsTo(key: string, section: JsonObject, changes: [string, unknown][]): JsonEdit[] {
  const after = Object.values({ ...section, ...Object.fromEntries(changes) })
  return changes.length > 0 && after.every((value) => value === undefined)
    ? [{ keys: [key], value: undefined }]
    : changes.map(([name, value]) => ({ keys: [key, name], value }))
}

export const editHooks: Editor = (json, command) => {
  const section = sectionOf(json, 'hooks')
  const changes = EVENTS.flatMap((event): [string, unknown][] => {
    const groups: unknown = section[event] ?? []
    if (!Array.isArray(groups)) throw new Error(`"hooks.${event}" is not a list`)
    const wanted = command ? [hookLine(command, event)] : []
    const present = groups.flatMap(hooksOf).filter(isOwnHook).map(commandOf)
    if (isDeepStrictEqual(present, wanted)) return []
    const own = wanted.map((line) => ({ hooks: [{ type: 'command', command: line }] }))
    const all = [...withoutOwnHooks(groups), ...own]
    return [[event, all.length > 0 ? all : undefined]]
  })
  return editsTo('hooks', section, changes)
}

export const editServers: Editor = (json, command) => {
  const section = sectionOf(json, 'mcpServers')
  const present = section[SERVER_NAME]
  const { args, env } = asObject(present)
  const isOwn = Array.isArray(args) && args.at(-1) === 'mcp'
  if (!command) return editsTo('mcpServers', section, isOwn ? [[SERVER_NAME, undefined]] : [])
  if (present !== undefined && !isOwn) {
    throw new Error(`it has another MCP server named "${SERVER_NAME}"`)
  }
  const added = Object.entries(asObject(env)).filter(([name]) => !OWN_VARIABLES.includes(name))
  const wanted = {
    ...asObject(present),
    type: 'stdio',
    command: command.program,
    args: [command.entry, 'mcp'],
    env: { ...Object.fromEntries(added), ...command.variables },
  }
  const changes: [string, unknown][] = [[SERVER_NAME, wanted]]
  return editsTo('mcpServers', section, isDeepStrictEqual(present, wanted) ? [] : changes)
}
