import type { Context } from '../../context'
import { asObject, asText, asTimeMs, type JsonObject } from '../../system/json'
import { type Change, objectIn, type SeenFile } from '../files'
import { seeInHome } from './home'

const PIN_FILE = '.active.json'
/** Any name that stays in its folder, since the skill may have chosen it. */
export const SAFE_SLUG = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,99}$/u

export interface Pin {
  slug: string
  updatedMs: number
}

export interface Pins {
  file: SeenFile
  json: JsonObject
  isMalformed: boolean
  byFolder: Map<string, Pin>
}

export function readPins(context: Context): Pins {
  const file = seeInHome(context, PIN_FILE)
  const json = objectIn(file)
  const pins = Object.entries(json ?? {}).flatMap(([folder, value]): [string, Pin][] => {
    const slug = asText(asObject(value)['slug']) ?? ''
    const updatedMs = asTimeMs(asObject(value)['updated']) ?? 0
    return SAFE_SLUG.test(slug) ? [[folder, { slug, updatedMs }]] : []
  })
  return { file, json: json ?? {}, isMalformed: json === null, byFolder: new Map(pins) }
}

export function pinning(
  { file, json, isMalformed }: Pins,
  folder: string,
  slug: string,
  atMs: number,
): Change {
  const pins = { ...json, [folder]: { slug, updated: new Date(atMs).toISOString() } }
  return {
    file,
    bytes: Buffer.from(`${JSON.stringify(pins, null, 2)}\n`),
    reason: `Pins ${slug} to the folder`,
    stagedAs: `${PIN_FILE}.tmp`,
    keepsReplaced: isMalformed,
  }
}
