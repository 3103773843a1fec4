// Everything here can come from a clone, so it names destinations but never allows one.
import path from 'node:path'
import { parseEnv } from 'node:util'
import { BatonError } from '../../../../shared/errors'
import type { TeamMode } from '../../../../shared/models/team'
import { causeOf, readSmallFile, statOrNull } from '../../system/files'
import { asObject, isObject, type JsonObject } from '../../system/json'
import type { Environment } from '../../system/places'

export const CONFIG_FILE = 'egregore.json'
export const STATE_FILE = '.egregore-state.json'

export interface TeamConfig {
  mode: TeamMode
  apiUrl: string | null
  slug: string | null
  orgName: string | null
  githubOrg: string | null
  /** The core repository. */
  core: ManagedRepo
  repos: ManagedRepo[]
  chatId: string | null
  groupLink: string | null
  /** The user's file in `people/`, as Egregore noted it on this machine. */
  ownHandle: string | null
  allowsPublishing: boolean
  allowsPublicRelay: boolean
}

export interface ManagedRepo {
  name: string
  base: string
}

export interface Keys {
  apiKey: string | null
  botToken: string | null
}

export const memoryOf = (root: string): string => path.join(root, 'memory')

export const isWorkspace = (folder: string): boolean =>
  statOrNull(path.join(folder, CONFIG_FILE))?.isFile() === true &&
  statOrNull(memoryOf(folder))?.isDirectory() === true

const textOf = (value: unknown): string | null =>
  typeof value === 'string' || typeof value === 'number' ? String(value).trim() || null : null

export function readConfig(root: string, env: Environment): TeamConfig {
  const file = path.join(root, CONFIG_FILE)
  const json = readJson(file)
  if (!json) throw new BatonError('not-found', `${file} cannot be read.`, { path: file })
  const state = readJson(path.join(root, STATE_FILE)) ?? {}
  const features = asObject(json['features'])
  const base = textOf(json['base_branch']) ?? 'develop'
  const apiUrl = textOf(env['EGREGORE_API_URL']) ?? textOf(json['api_url'])
  const hasEmptyApi = apiUrl === null && json['api_url'] === ''
  return {
    mode: hasEmptyApi ? 'local' : modeOf(json, file),
    apiUrl,
    slug: textOf(json['slug']),
    orgName: textOf(json['org_name']),
    githubOrg: textOf(json['github_org']),
    core: { name: textOf(json['repo_name']) ?? 'egregore', base },
    repos: (Array.isArray(json['repos']) ? json['repos'] : []).flatMap((repo: unknown) => {
      const name = textOf(isObject(repo) ? repo['name'] : repo)
      const ownBase = isObject(repo) ? textOf(repo['base_branch']) : null
      return name === null ? [] : { name, base: ownBase ?? base }
    }),
    chatId: textOf(state['telegram_chat_id']) ?? textOf(json['telegram_chat_id']),
    groupLink: textOf(state['telegram_group_link']) ?? textOf(json['telegram_group_link']),
    ownHandle: textOf(state['github_username']),
    allowsPublishing: features['publishing'] !== false,
    allowsPublicRelay: features['public_relay'] === true,
  }
}

function modeOf(json: JsonObject, file: string): TeamMode {
  const mode = textOf(json['mode'])?.toLowerCase() ?? 'connected'
  if (mode === 'connected' || mode === 'local') return mode
  throw new BatonError('unreadable', `${file}: mode is "${mode}", not connected or local.`, {
    path: file,
  })
}

/** From the environment or the core's `.env`, never from `egregore.json`. */
export function readKeys(root: string, env: Environment): Keys {
  const dotEnv: Environment = parseEnv(readSmallFile(path.join(root, '.env')) ?? '')
  const key = (name: string): string | null => textOf(env[name]) ?? textOf(dotEnv[name])
  return { apiKey: key('EGREGORE_API_KEY'), botToken: key('TELEGRAM_BOT_TOKEN') }
}

function readJson(file: string): JsonObject | null {
  const text = readSmallFile(file)
  if (text === null) return null
  try {
    const json: unknown = JSON.parse(text)
    if (isObject(json)) return json
    throw new Error('it is not a JSON object')
  } catch (cause) {
    throw new BatonError('unreadable', `Cannot use ${file}: ${causeOf(cause)}.`, { path: file })
  }
}
