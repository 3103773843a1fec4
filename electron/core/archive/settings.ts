import { readFileSync, statSync } from 'node:fs'
import path from 'node:path'
import { BatonError } from '../../../shared/errors'
import { DEFAULT_SETTINGS, Settings } from '../../../shared/models/settings'
import { bytesInMemory } from '../system/byte-source'
import { causeOf, isGone, OWNER_ONLY_FILE, stampOf } from '../system/files'
import { isObject, type JsonObject } from '../system/json'
import { loadAtomicWriter } from '../system/replace-file'
import { type Archive, newerFormat } from './open'
import { savedSettings } from './record-kinds'

const FORMAT_VERSION = 1

export interface SettingsState {
  settings: Settings
  path: string
  problem: string | null
}

export interface SettingsFile {
  read: () => SettingsState
  update: (change: (settings: Settings) => Partial<Settings>) => Promise<SettingsState>
}

export function createSettingsFile(folder: string, archive: () => Archive): SettingsFile {
  const file = path.join(folder, 'settings.json')
  let cached: { stamp: string; state: SettingsState } | null = null

  function read(): SettingsState {
    try {
      const stats = statSync(file, { throwIfNoEntry: false })
      const stamp = stats ? stampOf(stats) : ''
      if (cached?.stamp !== stamp) {
        cached = { stamp, state: { settings: parse(readJson(file)), path: file, problem: null } }
      }
      return cached.state
    } catch (error) {
      const problem =
        error instanceof BatonError
          ? error.message
          : `Cannot use ${file}: ${causeOf(error)}. The settings saved last apply until it is mended.`
      const settings = { ...DEFAULT_SETTINGS, ...savedSettings.get(archive(), 'latest') }
      return { settings, path: file, problem }
    }
  }

  return {
    read,
    // The archive's write lock keeps two processes from losing each other's change.
    async update(change) {
      const write = await loadAtomicWriter()
      return archive().write(() => {
        const { settings, problem } = read()
        if (problem !== null) throw new BatonError('refused', problem, { path: file })
        const given = Object.entries<unknown>(change(settings)).filter(([, to]) => to !== undefined)
        const json = {
          formatVersion: FORMAT_VERSION,
          ...readJson(file),
          ...Object.fromEntries(given),
        }
        savedSettings.put(archive(), 'latest', parse(json))
        const content = bytesInMemory(Buffer.from(`${JSON.stringify(json, null, 2)}\n`))
        write([{ path: file, content, mode: OWNER_ONLY_FILE }])
        return read()
      })
    },
  }
}

function readJson(file: string): JsonObject {
  let text: string
  try {
    if (!statSync(file).isFile()) throw new Error('it is not a regular file')
    text = new TextDecoder().decode(readFileSync(file))
  } catch (error) {
    if (isGone(error)) return {}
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
