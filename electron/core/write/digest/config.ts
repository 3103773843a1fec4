import path from 'node:path'
import { z } from 'zod'
import type { Context } from '../../context'
import { asObject, type JsonObject } from '../../system/json'
import { objectIn, type SeenFile } from '../files'
import { shown } from '../job'
import { seeInHome } from './home'

export const DEFAULT_CONFIG = {
  retention: 'archive',
  max_versions: 10,
  history_path: 'sessions/.history/',
  auto_obsidian_log: true,
  update_check: { enabled: true, repo: 'SpoiledMilkLabs/skills', throttle_days: 7 },
} as const

const staysInside = (folder: string): boolean =>
  !path.win32.isAbsolute(folder) && !/^~|(?:^|[\\/])\.\.(?:$|[\\/])/.test(folder)

export interface Config {
  file: SeenFile
  retention: 'archive' | 'version-history'
  maxVersions: number
  historyPath: string
  logsToObsidian: boolean
  updateCheck: { isEnabled: boolean; repo: string; throttleDays: number }
  warnings: string[]
}

/** Read anew for each operation. A bad file or value gives way to the default, and is left alone. */
export function readConfig(context: Context): Config {
  const file = seeInHome(context, 'config.json')
  const name = shown(context, file.path)
  const json = objectIn(file)
  const warnings = json ? [] : [`${name} is malformed JSON, so the default settings apply.`]
  function setting<Value>(
    from: JsonObject,
    key: string,
    schema: z.ZodType<Value>,
    fallback: NoInfer<Value>,
  ): Value {
    const { data } = schema.safeParse(from[key])
    if (data === undefined && from[key] !== undefined) {
      warnings.push(
        `${name} has an unknown ${key}, ${JSON.stringify(from[key])}, so ${String(fallback)} applies.`,
      )
    }
    return data ?? fallback
  }
  const top = json ?? {}
  const check = asObject(top['update_check'])
  const { update_check: usualCheck, ...usual } = DEFAULT_CONFIG
  return {
    file,
    retention: setting(top, 'retention', z.enum(['archive', 'version-history']), usual.retention),
    maxVersions: setting(top, 'max_versions', z.int().min(1), usual.max_versions),
    historyPath: setting(
      top,
      'history_path',
      z.string().min(1).refine(staysInside),
      usual.history_path,
    ),
    logsToObsidian: setting(top, 'auto_obsidian_log', z.boolean(), usual.auto_obsidian_log),
    updateCheck: {
      isEnabled: setting(check, 'enabled', z.boolean(), usualCheck.enabled),
      repo: setting(check, 'repo', z.string().regex(/^[\w-]+\/\w[\w.-]*$/), usualCheck.repo),
      throttleDays: setting(check, 'throttle_days', z.number().min(0), usualCheck.throttle_days),
    },
    warnings,
  }
}
