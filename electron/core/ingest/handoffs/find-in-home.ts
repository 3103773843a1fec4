import path from 'node:path'
import { expandTilde } from '../../../../shared/format/path'
import type { Context } from '../../context'
import { homeEarlierVersionOf } from '../../dialects/locations'
import { inRepository, locate } from '../../projects/locate'
import { readSmallFile } from '../../system/files'
import { asObject, asText, parseObject } from '../../system/json'
import { entriesOf } from './find-in-folder'
import { addFound, type Findings } from './found'

const MAX_DEPTH = 4
const DEFAULT_HISTORY_PATH = 'sessions/.history/'

/** Handoffs made outside git, in the digest dialect's own folder. A pin says whose they are. */
export function findInHome(context: Context, findings: Findings): void {
  const { handoffsDir } = context.places
  const json = (name: string): Record<string, unknown> =>
    asObject(parseObject(readSmallFile(path.join(handoffsDir, name)) ?? ''))
  const historyPath = asText(json('config.json')['history_path']) ?? DEFAULT_HISTORY_PATH
  const pins = Object.entries(json('.active.json'))
  const pinnedFolders = new Map(pins.map(([cwd, pin]) => [asText(asObject(pin)['slug']), cwd]))

  function look(relativeFolder: string, depth: number): void {
    const folder = path.join(handoffsDir, relativeFolder)
    const entries = entriesOf(folder, findings)
    if (!entries) return
    findings.folders.push({ folder, project: null, matters: () => true })
    for (const entry of entries) {
      const relativePath = path.posix.join(relativeFolder, entry.name)
      if (entry.isDirectory()) {
        if (depth < MAX_DEPTH && entry.name !== '.git') look(relativePath, depth + 1)
      } else if (/\.md$/i.test(entry.name) && relativePath !== 'index.md') add(relativePath)
    }
  }

  function add(relativePath: string): void {
    const current = homeEarlierVersionOf(relativePath, historyPath)
    const cwd = pinnedFolders.get(path.posix.basename(current ?? relativePath, '.md'))
    addFound(findings, {
      path: path.join(handoffsDir, relativePath),
      ...(cwd === undefined ? { project: null, worktree: null } : locate(context, cwd)),
      earlierVersionOf: current === null ? undefined : path.join(handoffsDir, current),
      isTrusted: true,
    })
  }

  look('', 0)
}

/** The project folders that the digest dialect's index names. */
export async function indexedFolders({ places }: Context): Promise<string[]> {
  const text = readSmallFile(path.join(places.handoffsDir, 'index.md'))
  if (text === null) return []
  const { parseDigestIndex } = await import('../../dialects/digest/index-file')
  return parseDigestIndex(text)
    .map(({ target }) => expandTilde(target, places.home))
    .filter((target) => path.isAbsolute(target) && !target.startsWith(places.handoffsDir))
    .map((target) => (/\.md$/i.test(target) ? path.dirname(target) : target))
}

/** Files that the user added by hand. */
export function findAddedFiles(context: Context, findings: Findings): void {
  for (const file of context.settings.handoffFiles) {
    const location = inRepository(context, path.dirname(file)) ?? { project: null, worktree: null }
    addFound(findings, { path: file, ...location, isChosen: true, isTrusted: true })
  }
}
