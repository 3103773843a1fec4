import { keyOf } from './inline'
import type { Block, Part } from './model'

export function newPart(heading: string, depth: number, line: number, blocks: Block[] = []): Part {
  return { heading, key: keyOf(heading), depth, line, blocks, parts: [] }
}

/** A part and every part below it, in the file's order. */
export function allParts(part: Part): Part[] {
  return [part, ...part.parts.flatMap(allParts)]
}

function outermost(root: Part, isWanted: (key: string) => boolean): Part[] {
  return isWanted(root.key) ? [root] : root.parts.flatMap((part) => outermost(part, isWanted))
}

export function findParts(root: Part, ...keys: string[]): Part[] {
  return outermost(root, (key) => keys.includes(key))
}

/** The same, where more words may follow in the heading. */
export function findPartsStarting(root: Part, ...starts: string[]): Part[] {
  return outermost(root, (key) => starts.some((start) => `${key} `.startsWith(`${start} `)))
}

export function findPart(root: Part, ...keys: string[]): Part | undefined {
  return findParts(root, ...keys)[0]
}
