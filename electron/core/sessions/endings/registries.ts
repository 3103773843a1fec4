import { readdirSync } from 'node:fs'
import path from 'node:path'
import type { Context } from '../../context'
import type { KnownSession } from '../../db/sessions'
import { transcriptRoots } from '../../sources/roots'
import { isGone, readSmallFile } from '../../system/files'
import { type JsonObject, parseObject } from '../../system/json'
import { formatOf } from '../../transcripts'
import type { ExitReport, ProcessRegistry, Registration } from '../../transcripts/format'

export interface Listing {
  entries: (Registration & { file: string })[]
  /** The roots that have a registry or a folder of locks. Transcripts that were copied here come without one. */
  roots: Set<string>
}

function registriesOf(
  context: Context,
): { root: string; folder: string; registry?: ProcessRegistry }[] {
  return transcriptRoots(context).flatMap(({ root, format: { registry, writerLocks } }) => {
    const folder = (registry ?? writerLocks)?.folder
    return folder === undefined ? [] : { root, folder: path.join(root, folder), registry }
  })
}

export const registryFolders = (context: Context): string[] =>
  registriesOf(context).map(({ folder }) => folder)

/** An entry that is half written is left out: a process that was seen before stays known. */
export function readRegistries(context: Context): Listing {
  const listing: Listing = { entries: [], roots: new Set() }
  for (const { root, folder, registry } of registriesOf(context)) {
    const names = namesIn(context, folder)
    if (names) listing.roots.add(root)
    if (!registry) continue
    for (const name of names?.filter(registry.isEntry) ?? []) {
      const file = path.join(folder, name)
      const entry = registry.read(readObject(file))
      if (entry) listing.entries.push({ ...entry, file })
    }
  }
  return listing
}

/** Empty for a file that is missing or broken. */
export const readObject = (file: string): JsonObject =>
  parseObject(readSmallFile(file) ?? '{}') ?? {}

function namesIn({ log }: Context, folder: string): string[] | null {
  try {
    return readdirSync(folder)
  } catch (error) {
    if (!isGone(error)) log.error(`Cannot list ${folder}`, error)
    return null
  }
}

export function readExitReport({ agent, root, sessionId }: KnownSession): ExitReport | null {
  const report = formatOf(agent).registry?.report
  return report?.read(readObject(path.join(root, report.pathOf(sessionId)))) ?? null
}
