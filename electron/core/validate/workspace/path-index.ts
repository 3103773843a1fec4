import { posix } from 'node:path'
import memoize from 'memoize'
import { groupBy } from '../../../../shared/group-by'

/** Finds the files and folders of a project by the many ways that people write their paths. */
export interface PathIndex {
  /** Several if the path is ambiguous. Folders end with a slash. */
  resolve: (written: string) => string[]
  /** Where a path that matches nothing would lie. Null if that would be outside the project. */
  placeOf: (written: string) => string | null
  hasFolder: (folder: string) => boolean
  named: (baseName: string) => string[]
}

export interface Surroundings {
  root: string
  /** The project's folder as the handoff states it, perhaps on another machine. */
  statedRoot: string | null
  /** The folder that the handoff is in, from the root. */
  ownFolder: string
}

const ABSOLUTE = /^(?:[A-Za-z]:)?\/|^~\//
/** Settings and system files, which share names with a project's own. */
const OUTSIDE_ANY_PROJECT =
  /^\/(?:etc|usr|bin|lib|proc|var\/(?:log|lib))\/|^(?:~|(?:[A-Za-z]:)?\/(?:home|Users)\/[^/]+|\/root)\/(?:\.|Library\/|AppData\/)|\/(?:node_modules|site-packages)\//

export function indexPaths(
  paths: Set<string>,
  { root, statedRoot, ownFolder }: Surroundings,
): PathIndex {
  const folders = memoize(() => foldersOf(paths))
  const filesByName = memoize(() => byLastName(paths))
  const foldersByName = memoize(() => byLastName(folders()))
  const roots = [root, statedRoot ?? root].map((folder) =>
    `${folder.replaceAll('\\', '/').replace(/\/$/, '')}/`.toLowerCase(),
  )
  const exactly = (path: string): string | null => {
    if (paths.has(path)) return path
    const folder = posix.join(path, '/')
    return folders().has(folder) ? folder : null
  }

  function placeOf(written: string): string | null {
    const prefix = roots.find((folder) => written.toLowerCase().startsWith(folder))
    if (prefix === undefined && ABSOLUTE.test(written)) return null
    const relative = written.slice(prefix?.length)
    const path = posix.normalize(
      relative.startsWith('../') ? posix.join(ownFolder, relative) : relative,
    )
    return path.startsWith('..') ? null : path
  }

  function fromElsewhere(written: string): string[] {
    if (OUTSIDE_ANY_PROJECT.test(written)) return []
    const segments = written.split('/')
    // A lone name is enough only under a folder called like the project. A route is never a file.
    for (let skipped = 1; skipped < segments.length; skipped++) {
      const ending = segments.slice(skipped).join('/')
      const isTelling =
        ending.includes('/') ||
        roots.some((folder) => posix.basename(folder) === segments[skipped - 1]?.toLowerCase())
      if (isTelling && paths.has(ending)) return [ending]
    }
    return []
  }

  function resolve(written: string): string[] {
    const path = placeOf(written)
    if (path === null) return ABSOLUTE.test(written) ? fromElsewhere(written) : []
    for (let folder = ownFolder; ; folder = posix.dirname(folder)) {
      const found = exactly(posix.join(folder, path))
      // Beside a handoff in `docs/`, "README.md" is still the project's.
      if (found && (folder === '.' || path.includes('/') || !paths.has(path))) return [found]
      if (folder === '.') break
    }
    const namesakes =
      (path.endsWith('/') ? foldersByName() : filesByName()).get(posix.basename(path)) ?? []
    const endings = namesakes.filter((candidate) => candidate.endsWith(`/${path}`))
    const [first = '', ...rest] = path.split('/')
    const startsWithProject = roots.some((folder) => posix.basename(folder) === first.toLowerCase())
    const inside = startsWithProject && endings.length === 0 && exactly(rest.join('/'))
    return inside ? [inside] : endings
  }

  return {
    resolve: (written) => {
      const found = resolve(written)
      return found.length > 0 ? found : resolve(written.normalize('NFD'))
    },
    placeOf,
    hasFolder: (folder) => folders().has(`${folder}/`),
    named: (baseName) => filesByName().get(baseName) ?? [],
  }
}

function foldersOf(paths: Set<string>): Set<string> {
  const folders = new Set<string>()
  for (const path of paths) {
    for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
      const folder = path.slice(0, end + 1)
      if (folders.has(folder)) break
      folders.add(folder)
    }
  }
  return folders
}

const byLastName = (paths: Set<string>): Map<string, string[]> =>
  groupBy(paths, (path) => posix.basename(path))
