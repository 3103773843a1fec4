import path from 'node:path'
import type { Context } from '../../context'
import { type Displacement, obsidianEntry } from '../../dialects/digest/write'
import { namesIn } from '../../system/files'
import { appending, type Change, type SeenFile, seeFile } from '../files'
import type { Config } from './config'
import { indexEntries, seeInHome, slugOfFile } from './home'

export const REPOSITORY_HISTORY = '.handoff-history/'

interface History {
  see: (version: number) => SeenFile
  /** Oldest first. */
  versions: number[]
}

export function historyOf(context: Context, { historyPath }: Config, handoff: string): History {
  const slug = slugOfFile(context, handoff)
  const [root, folder, links] =
    slug === null
      ? [path.dirname(handoff), REPOSITORY_HISTORY, 'inside' as const]
      : [context.places.handoffsDir, path.join(historyPath, slug), 'anywhere' as const]
  return {
    see: (version) => seeFile(root, path.join(folder, `v${version}.md`), links),
    versions: namesIn(path.join(root, folder))
      .flatMap((name) => /^v([1-9]\d{0,8})\.md$/.exec(name)?.[1] ?? [])
      .map(Number)
      .sort((a, b) => a - b),
  }
}

/** In the mode `version-history`: the old file becomes the newest version, and the oldest go. */
export function keepingVersion(context: Context, config: Config, old: SeenFile): Change[] {
  if (config.retention !== 'version-history' || old.bytes === null) return []
  const { see, versions } = historyOf(context, config, old.path)
  const pruned = versions.slice(0, Math.max(0, versions.length + 1 - config.maxVersions))
  return [
    {
      file: see((versions.at(-1) ?? 0) + 1),
      bytes: old.bytes,
      modifiedMs: old.modifiedMs,
      reason: 'Keeps the old handoff',
    },
    ...pruned.map((version) => ({
      file: see(version),
      bytes: null,
      versionOf: old.path,
      reason: `Only ${config.maxVersions} versions are kept`,
    })),
  ]
}

/** Moves the handoff of a slug that the folder no longer uses into the dialect's archive. */
export function displacing(
  context: Context,
  config: Config,
  file: SeenFile,
  { slug, reason }: Omit<Displacement, 'lastNextStep'>,
  atMs: number,
): Change[] {
  const { bytes, modifiedMs, path: versionOf } = file
  const moves: Change[] = [
    {
      file: seeInHome(context, `sessions/archive/${slug}.md`),
      bytes,
      modifiedMs,
      versionOf,
      reason: `Archives ${slug}`,
    },
    { file, bytes: null, versionOf, reason: 'Moves to the archive' },
  ]
  const log = config.logsToObsidian
    ? seeFile(context.places.home, 'knowledge/wiki/log.md', 'anywhere')
    : null
  if (!log?.bytes) return moves
  const lastNextStep =
    indexEntries(context).find((entry) => entry.path === file.path)?.nextStep ?? null
  const entry = obsidianEntry({ slug, lastNextStep, reason }, atMs)
  return [...moves, appending(log, `\n${entry}`, 'Logs the move for Obsidian')]
}
