import type { Part } from './model'

/** A part and every part below it, in the file's order. */
export function allParts(part: Part): Part[] {
  return [part, ...part.parts.flatMap(allParts)]
}

export function findPart(root: Part, ...keys: string[]): Part | undefined {
  return allParts(root).find((part) => keys.includes(part.key))
}
