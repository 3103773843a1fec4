import { statSync } from 'node:fs'
import type { Warning } from '../../../../shared/models/basics'
import { latestTranscriptCopies, pathOf } from '../../archive/copies'
import type { Context } from '../../context'
import { type KnownFile, knownFiles } from '../../db/files'
import { transcriptRoots } from '../../sources/roots'
import { isGone } from '../../system/files'
import { formatOf } from '../../transcripts'
import { listTranscripts, type Transcript } from './listing'

/** How disk and archive differ from the mirror. */
export interface Survey {
  all: Transcript[]
  changed: Transcript[]
  /** Deleted, with no copy to read instead. */
  lost: KnownFile[]
  known: Map<string, KnownFile>
  problems: Warning[]
}

export function surveyTranscripts(context: Context): Survey {
  const problems: Warning[] = []
  const known = new Map(knownFiles(context.mirror).map((file) => [file.path, file]))
  const listed = listTranscripts(transcriptRoots(context), problems)
  const copies = context.settings.keepCopies ? latestTranscriptCopies(context.archive) : []
  const copied = new Map(copies.map((copy) => [pathOf(copy), copy]))
  // A crash or a full disk can empty a file. Then its copy stands in, as for a deleted one.
  const all = listed.filter(({ path, size }) => size > 0 || !copied.has(path))
  const paths = new Set(all.map(({ path }) => path))

  for (const [path, copy] of copied) {
    if (paths.has(path)) continue
    // An original can be out of sight yet there, as under another CLAUDE_CONFIG_DIR.
    if (known.get(path)?.source === 'transcript' && !isDeletedOrEmpty(path)) continue
    const identity = formatOf(copy.agent).identify(copy.relativePath)
    if (!identity) continue
    paths.add(path)
    all.push({ ...copy, path, identity, source: 'archive', stamp: `copy ${copy.id} ${copy.size}` })
  }

  const isLost = ({ path, source }: KnownFile): boolean =>
    !paths.has(path) &&
    source !== 'fragments' &&
    (source !== 'transcript' || isDeletedOrEmpty(path))
  return {
    all,
    changed: all.filter(({ path, stamp }) => known.get(path)?.stamp !== stamp),
    lost: [...known.values()].filter(isLost),
    known,
    problems,
  }
}

function isDeletedOrEmpty(file: string): boolean {
  try {
    return statSync(file).size === 0
  } catch (error) {
    return isGone(error)
  }
}
