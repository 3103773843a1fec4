// How a command finds a running service: each leaves a file that only the user can read.
import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { tryOrNull } from '../../../shared/errors'
import type { Places } from '../../core/system/places'

export interface ListedService {
  /** A socket's path, or on Windows a named pipe's. */
  address: string
  /** From `describeSetting`. A command asks only a service whose setting equals its own. */
  setting: string
  commandKey: string
  serviceKey: string
}

export const servicesFolder = ({ dataDir }: Places): string => path.join(dataDir, 'services')

export function listServices(places: Places): (ListedService & { file: string })[] {
  const folder = servicesFolder(places)
  const names = tryOrNull(() => readdirSync(folder)) ?? []
  return names
    .filter((name) => name.endsWith('.json'))
    .map((name) => path.join(folder, name))
    .flatMap(
      (file) =>
        tryOrNull(() => ({ ...(JSON.parse(readFileSync(file, 'utf8')) as ListedService), file })) ??
        [],
    )
}
