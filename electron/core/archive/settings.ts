import { existsSync, readFileSync, statSync } from 'node:fs'
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Output } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import { AGENT_FOLDERS, DEFAULT_SETTINGS, Settings } from '../../../shared/models/settings'
import { bytesInMemory } from '../system/byte-source'
import { isMalformed } from '../system/database'
import { causeOf, isGone, OWNER_ONLY_FILE, stampOf } from '../system/files'
import { isObject, type JsonObject } from '../system/json'
import { loadAtomicWriter } from '../system/replace-file'
import { newerFormat } from './connect'
import type { Archive } from './open'
import { owedWork, removedPlaces, savedSettings, withdrawnRoots } from './record-kinds'

const FORMAT_VERSION = 1
/** Where the user has Baton look for handoffs. */
const PLACE_LISTS = ['folders', 'handoffPatterns', 'handoffFiles'] as const

export type SettingsState = Output<'settings.get'>

export interface SettingsFile {
  read: () => SettingsState
  update: (change: (settings: Settings) => Partial<Settings>) => Promise<SettingsState>
  /** Saves in the archive what was typed into the file, and writes a missing file again. */
  keep: () => Promise<void>
}

export function createSettingsFile(folder: string, archive: () => Archive): SettingsFile {
  const file = path.join(folder, 'settings.json')
  let cached: { stamp: string; state: SettingsState } | null = null

  const saved = (): Settings => parse(savedSettings.get(archive(), 'latest') ?? {})

  /** Without a file, the settings saved last apply: losing it must lift no exclusion. */
  function readGiven(): JsonObject {
    const json = readJson(file)
    if (json === null) return existsSync(folder) ? withoutDefaults(saved()) : {}
    const typo = findTypo(json, saved)
    if (typo) throw new Error(typo)
    return json
  }

  function read(): SettingsState {
    try {
      const stats = statSync(file, { throwIfNoEntry: false })
      const stamp = stats ? stampOf(stats) : ''
      if (cached?.stamp !== stamp) {
        cached = { stamp, state: { settings: parse(readGiven()), path: file, problem: null } }
      }
      return cached.state
    } catch (error) {
      if (isMalformed(error)) throw error
      const problem =
        error instanceof BatonError
          ? error.message
          : `Cannot use ${file}: ${causeOf(error)}. The settings saved last apply until it is mended.`
      return { settings: saved(), path: file, problem }
    }
  }

  function save(settings: Settings): void {
    const before = saved()
    if (settings.excludedProjects.some((project) => !before.excludedProjects.includes(project)))
      owedWork.put(archive(), 'purge', true)
    if (PLACE_LISTS.some((name) => !isDeepStrictEqual(before[name], settings[name]))) {
      const owed = removedPlaces.get(archive(), 'latest') ?? {
        folders: [],
        handoffPatterns: [],
        handoffFiles: [],
      }
      for (const name of PLACE_LISTS)
        owed[name].push(...before[name].filter((one) => !settings[name].includes(one)))
      removedPlaces.put(archive(), 'latest', owed)
    }
    for (const name of AGENT_FOLDERS) {
      for (const root of before[name]) withdrawnRoots.put(archive(), root, true)
      for (const root of settings[name]) withdrawnRoots.remove(archive(), root)
    }
    savedSettings.put(archive(), 'latest', settings)
  }

  // The archive's write lock keeps two processes from losing each other's change.
  const update: SettingsFile['update'] = async (change) => {
    const write = await loadAtomicWriter()
    return archive().write(() => {
      const { settings, problem } = read()
      if (problem !== null) throw new BatonError('refused', problem, { path: file })
      const given = Object.entries<unknown>(change(settings)).filter(([, to]) => to !== undefined)
      const json = { formatVersion: FORMAT_VERSION, ...readGiven(), ...Object.fromEntries(given) }
      save(parse(json))
      const content = bytesInMemory(Buffer.from(`${JSON.stringify(json, null, 2)}\n`))
      write([{ path: file, content, mode: OWNER_ONLY_FILE }])
      return read()
    })
  }

  return {
    read,
    update,
    async keep() {
      const { settings, problem } = read()
      if (problem !== null) return
      if (!isDeepStrictEqual(settings, saved())) await archive().write(() => save(read().settings))
      if (!existsSync(file) && !isDeepStrictEqual(settings, DEFAULT_SETTINGS))
        await update(() => ({}))
    },
  }
}

/** A slip that leaves the JSON valid, and would silently take a setting or an exclusion away. */
function findTypo(json: JsonObject, saved: () => Settings): string | undefined {
  const unknown = Object.keys(json).find(
    (key) => key !== 'formatVersion' && !(key in DEFAULT_SETTINGS),
  )
  const missing = unknown && Object.keys(withoutDefaults(saved())).find((key) => !(key in json))
  if (missing) return `it has ${unknown}, which is no setting, and no longer ${missing}`

  const { excludedProjects } = parse(json)
  const stray = excludedProjects.find(
    (project) => !existsSync(project) && !saved().excludedProjects.includes(project),
  )
  const lifted =
    stray && saved().excludedProjects.find((project) => !excludedProjects.includes(project))
  return lifted && `it excludes ${stray}, which does not exist, and no longer ${lifted}`
}

const withoutDefaults = (settings: Settings): JsonObject =>
  Object.fromEntries(
    Object.entries(settings).filter(
      ([key, value]) => !isDeepStrictEqual(value, DEFAULT_SETTINGS[key as keyof Settings]),
    ),
  )

/** Null if there is no file. */
function readJson(file: string): JsonObject | null {
  let text: string
  try {
    if (!statSync(file).isFile()) throw new Error('it is not a regular file')
    text = new TextDecoder().decode(readFileSync(file))
  } catch (error) {
    if (isGone(error)) return null
    throw error
  }
  const json: unknown = JSON.parse(text)
  if (!isObject(json)) throw new Error('it is not a JSON object')
  if (Number(json['formatVersion']) > FORMAT_VERSION) throw newerFormat(file)
  return json
}

function parse(json: JsonObject): Settings {
  const result = Settings.safeParse({ ...DEFAULT_SETTINGS, ...json })
  if (result.success) return result.data
  const causes = result.error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`)
  throw new Error(causes.join('; '))
}
