import memoize from 'memoize'
import { isHandoffPath, shouldLookInside } from '../../dialects/locations'

/** Which paths, relative to a worktree, are worth a look: by the dialects, and by the user's globs. */
export interface Names {
  isHandoff: (relativePath: string) => boolean
  isChosen: (relativePath: string) => boolean
  looksInside: (relativeFolder: string) => boolean
}

/** `**` is followed this far on disk. Deeper files are found only where git tracks them. */
const MAX_GLOB_DEPTH = 3

export async function handoffNames(patterns: readonly string[]): Promise<Names> {
  if (patterns.length === 0) {
    // Projects share most of their names.
    const [isHandoff, looksInside] = [memoize(isHandoffPath), memoize(shouldLookInside)]
    return { isHandoff, isChosen: () => false, looksInside }
  }
  const { default: picomatch } = await import('picomatch')
  const matcher = (globs: string[]): ((path: string) => boolean) =>
    picomatch(globs, { dot: true, nocase: true })
  const globs = patterns.map((glob) => glob.replace(/^\.?\//, '')).filter(Boolean)
  const isChosen = matcher(globs.map((glob) => (glob.includes('/') ? glob : `**/${glob}`)))
  const leadsToOne = matcher(globs.flatMap(foldersOnTheWay))
  return {
    isHandoff: (path) => isChosen(path) || isHandoffPath(path),
    isChosen,
    looksInside: (folder) =>
      shouldLookInside(folder) ||
      (leadsToOne(folder) && !/(^|\/)(\.git|node_modules)$/.test(folder)),
  }
}

function foldersOnTheWay(glob: string): string[] {
  // A glob that starts with `**` would take in the whole repository.
  if (glob.startsWith('**')) return []
  const parts = glob
    .split('/')
    .flatMap((part) => (part === '**' ? Array<string>(MAX_GLOB_DEPTH).fill('*') : part))
  return parts.slice(1).map((_, count) => parts.slice(0, count + 1).join('/'))
}
