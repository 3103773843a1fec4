import { type Dirent, readdirSync, statSync } from 'node:fs'
import path from 'node:path'
import type { Warning } from '../../../../shared/models/basics'
import type { Agent, SessionSource } from '../../../../shared/models/session'
import type { Root } from '../../sources/roots'
import { causeOf, isGone, stampOf, statOrNull } from '../../system/files'
import type { FileIdentity } from '../../transcripts/format'

/** A transcript to be read. Plain data, since it is sent to the indexer's thread. */
export interface Transcript {
  path: string
  agent: Agent
  root: string
  relativePath: string
  identity: FileIdentity
  source: SessionSource
  stamp: string
  size: number
  modifiedMs: number
  /** The records of one that has no file. */
  lines?: string
}

export interface TranscriptFolder extends Root {
  folder: string
  relativeFolder: string
  entries: Dirent[]
}

export const cannotRead = (file: string, error: unknown): Warning => ({
  path: file,
  message: `Cannot be read: ${causeOf(error)}.`,
})

export function* transcriptFolders(root: Root, problems: Warning[]): Generator<TranscriptFolder> {
  for (const top of root.format.transcriptsFolders) yield* foldersFrom(root, problems, top)
}

/** The format bounds the depth, so links cannot lead round in a loop for ever. */
function* foldersFrom(
  { format, root }: Root,
  problems: Warning[],
  relativeFolder: string,
): Generator<TranscriptFolder> {
  const folder = path.join(root, relativeFolder)
  let entries: Dirent[]
  try {
    entries = readdirSync(folder, { withFileTypes: true })
  } catch (error) {
    if (!isGone(error)) problems.push(cannotRead(folder, error))
    return
  }
  yield { format, root, folder, relativeFolder, entries }
  for (const entry of entries) {
    if (entry.isFile()) continue
    const inner = `${relativeFolder}/${entry.name}`
    const isFolder = entry.isDirectory() || statOrNull(path.join(root, inner))?.isDirectory()
    if (isFolder && format.canHoldTranscripts(inner)) {
      yield* foldersFrom({ format, root }, problems, inner)
    }
  }
}

export function listTranscripts(roots: readonly Root[], problems: Warning[]): Transcript[] {
  const found: Transcript[] = []
  for (const root of roots) {
    for (const { folder, relativeFolder, entries } of transcriptFolders(root, problems)) {
      for (const { name } of entries) {
        const file = folder + path.sep + name
        const transcript = transcriptAt(root, `${relativeFolder}/${name}`, file, problems)
        if (transcript) found.push(transcript)
      }
    }
  }
  return found
}

export function transcriptAt(
  { format, root }: Root,
  relativePath: string,
  file: string,
  problems: Warning[],
): Transcript | null {
  const identity = format.identify(relativePath)
  if (!identity) return null
  try {
    const stats = statSync(file)
    if (!stats.isFile()) throw new Error('it is not a regular file')
    return {
      path: file,
      agent: format.agent,
      root,
      relativePath,
      identity,
      source: 'transcript',
      stamp: stampOf(stats),
      size: stats.size,
      modifiedMs: stats.mtimeMs,
    }
  } catch (error) {
    if (!isGone(error)) problems.push(cannotRead(file, error))
    return null
  }
}
