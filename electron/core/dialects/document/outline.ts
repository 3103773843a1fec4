import { keyOf } from './inline'
import type { Block, Part } from './model'

export function newPart(heading: string, depth: number, line: number, blocks: Block[] = []): Part {
  return { heading, key: keyOf(heading), depth, line, blocks, parts: [] }
}

/** A part and every part below it, in the file's order. */
export function allParts(part: Part): Part[] {
  return [part, ...part.parts.flatMap(allParts)]
}

export function findParts(root: Part, ...keys: string[]): Part[] {
  const isWanted = keys.includes(root.key)
  return isWanted ? [root] : root.parts.flatMap((part) => findParts(part, ...keys))
}

export function findPart(root: Part, ...keys: string[]): Part | undefined {
  return findParts(root, ...keys)[0]
}
