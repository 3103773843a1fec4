// What Baton adds to the agents' JSON files, as edits to them.
import { isDeepStrictEqual } from 'node:util'
import type { AgentName } from '../../../shared/agents'
import { asObject, isObject, type JsonObject } from '../system/json'
import { OWN_VARIABLES, type OwnCommand } from '../system/own-command'
import { HOOK_MARK, hookCommand } from './hook-command'

/** An undefined value removes the key. */
export interface JsonEdit {
  keys: string[]
  value: unknown
}

/** Null for the command removes Baton. Throws, with the cause, on a shape it does not know. */
export type Editor = (json: JsonObject, command: OwnCommand | null) => JsonEdit[]

/**
 * Each event with its timeout in seconds. A hook gives up by itself after ten, but without this
 * Claude Code ends SessionEnd after 1.5. Codex allows that event three at most.
 */
const HOOK_TIMEOUTS = {
  claude: { SessionStart: 15, PreCompact: 15, SessionEnd: 15 },
  codex: { SessionStart: 15, SessionEnd: 3 },
}
export const SERVER_NAME = 'baton'

const commandOf = (hook: unknown): unknown => asObject(hook)['command']
const isOwnHook = (hook: unknown): boolean => String(commandOf(hook)).endsWith(HOOK_MARK)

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

export function sectionOf(json: JsonObject, key: string): JsonObject {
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

export const hookEditor =
  (agent: AgentName): Editor =>
  (json, command) => {
    const section = sectionOf(json, 'hooks')
    const changes = Object.entries(HOOK_TIMEOUTS[agent]).flatMap(
      ([event, timeout]): [string, unknown][] => {
        const groups: unknown = section[event] ?? []
        if (!Array.isArray(groups)) throw new Error(`"hooks.${event}" is not a list`)
        const wanted = command ? [hookCommand(command, event, agent, process.platform)] : []
        // The user may have chosen another timeout.
        const present = groups.flatMap(hooksOf).filter(isOwnHook)
        const hasTimeouts = present.every((hook) => typeof asObject(hook)['timeout'] === 'number')
        if (hasTimeouts && isDeepStrictEqual(present.map(commandOf), wanted.map(commandOf)))
          return []
        const own = wanted.map((hook) => ({ hooks: [{ ...hook, timeout }] }))
        const all = [...withoutOwnHooks(groups), ...own]
        return [[event, all.length > 0 ? all : undefined]]
      },
    )
    return editsTo('hooks', section, changes)
  }

/**
 * Baton's server as it should stand among these, with what the user added to its entry. Undefined
 * for none. Throws if another server has its name.
 */
export function wantedServer(
  servers: JsonObject,
  command: OwnCommand | null,
  fixed: JsonObject = {},
): unknown {
  const present = servers[SERVER_NAME]
  const { args, env } = asObject(present)
  const isOwn = Array.isArray(args) && args.at(-1) === 'mcp'
  if (!command) return isOwn ? undefined : present
  if (present !== undefined && !isOwn) {
    throw new Error(`it has another MCP server named "${SERVER_NAME}"`)
  }
  const added = Object.entries(asObject(env)).filter(([name]) => !OWN_VARIABLES.includes(name))
  return {
    ...asObject(present),
    ...fixed,
    command: command.program,
    args: [command.entry, 'mcp'],
    env: { ...Object.fromEntries(added), ...command.variables },
  }
}

export const editServers: Editor = (json, command) => {
  const section = sectionOf(json, 'mcpServers')
  const wanted = wantedServer(section, command, { type: 'stdio' })
  const isCurrent = isDeepStrictEqual(section[SERVER_NAME], wanted)
  return editsTo('mcpServers', section, isCurrent ? [] : [[SERVER_NAME, wanted]])
}
