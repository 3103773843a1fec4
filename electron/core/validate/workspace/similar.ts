import { posix } from 'node:path'
import { shareOf, type Source } from '../source/source'
import type { WorkingTree } from './working-tree'

const MAX_CANDIDATES = 300
const SIMILAR_SHARE = 0.5
/** A file that kept its name needs less in common to be the same file. */
const NAMESAKE_SHARE = 0.2

/** Which of the working tree's files is this one under another path, if any. */
export function mostSimilar(old: Source, candidates: string[], tree: WorkingTree): string | null {
  const keys = [...old.counts.keys()]
  if (keys.length === 0) return null
  const { name } = posix.parse(old.path)
  const namesakes = new Set(candidates.filter((path) => posix.parse(path).name === name))
  let best: { path: string; share: number } | null = null
  for (const path of [...new Set([...namesakes, ...candidates])].slice(0, MAX_CANDIDATES)) {
    const source = tree.read(path)
    if (!source) continue
    const kept = shareOf(keys, (key) => source.counts.has(key))
    const share = kept * Math.min(1, keys.length / source.counts.size)
    const isEnough = share >= (namesakes.has(path) ? NAMESAKE_SHARE : SIMILAR_SHARE)
    if (isEnough && share > (best?.share ?? 0)) best = { path, share }
  }
  return best?.path ?? null
}
