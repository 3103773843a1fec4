import type { Change, FileChange } from '../events'

export const PATCH_START = '*** Begin Patch'
const PATCH_END = '*** End Patch'
const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: /
const MOVE_HEADER = '*** Move to: '

interface Section {
  verb: string
  path: string
  lines: string[]
}

/** Reads the format of `apply_patch`. Its hunks have no line numbers, only context. */
export function readPatch(patch: string): FileChange[] {
  const files = sectionsOf(patch).map(fileChangeOf)
  // Deleting a file and adding it again is how a patch writes it whole.
  const written = new Set(files.flatMap(({ path, isDeleted }) => (isDeleted ? [] : path)))
  return files.filter(({ path, isDeleted }) => !(isDeleted && written.has(path)))
}

function sectionsOf(patch: string): Section[] {
  const sections: Section[] = []
  for (const line of patch.split(/\r?\n/)) {
    if (line.startsWith(PATCH_END)) break
    const [header, verb = ''] = FILE_HEADER.exec(line) ?? []
    if (header === undefined) sections.at(-1)?.lines.push(line)
    else sections.push({ verb, path: line.slice(header.length).trim(), lines: [] })
  }
  return sections
}

function fileChangeOf({ verb, path, lines }: Section): FileChange {
  if (verb === 'Delete') return { path, changes: [], isDeleted: true }
  if (verb === 'Add') {
    const after = textOf(lines.filter((line) => line.startsWith('+')))
    return { path, changes: [{ before: null, after, replacesAll: false }] }
  }
  const changes = readHunks(lines.filter((line) => !line.startsWith('***')))
  const target = lines.find((line) => line.startsWith(MOVE_HEADER))?.slice(MOVE_HEADER.length)
  return target ? { path: target.trim(), changes, movedFrom: path } : { path, changes }
}

export function readHunks(lines: string[]): Change[] {
  const hunks: string[][] = [[]]
  for (const line of lines) {
    if (line.startsWith('@@')) hunks.push([])
    else hunks.at(-1)?.push(line)
  }
  return hunks
    .map((hunk) => hunk.slice(0, hunk.findLastIndex((line) => line !== '') + 1))
    .map((hunk) => ({
      before: textOf(hunk.filter((line) => !line.startsWith('+'))),
      after: textOf(hunk.filter((line) => !line.startsWith('-'))),
      replacesAll: false,
    }))
    .filter(({ before, after }) => before !== after)
}

const textOf = (lines: string[]): string => lines.map((line) => `${line.slice(1)}\n`).join('')
