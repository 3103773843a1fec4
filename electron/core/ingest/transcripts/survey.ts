import type { Warning } from '../../../../shared/models/basics'
import type { Context } from '../../context'
import { type KnownFile, knownFiles, retireFiles, setSource } from '../../db/files'
import { findWithdrawn, transcriptRoots } from '../../sources/roots'
import { isDeletedOrEmpty, listStandIns, needsRescue, spoiledStamp } from '../../sources/stand-ins'
import { formatOf } from '../../transcripts'
import { listTranscripts, type Transcript } from './listing'

/** How disk and archive differ from the mirror. */
export interface Survey {
  all: Transcript[]
  changed: Transcript[]
  /** Deleted, with nothing in the archive to read instead. */
  lost: KnownFile[]
  known: Map<string, KnownFile>
  problems: Warning[]
}

/** What only the mirror has of a lost transcript goes into the archive first, since the mirror may now be read anew. */
export async function surveyTranscripts(context: Context): Promise<Survey> {
  const { mirror, settings } = context
  const { atRisk, withdrawn, ...survey } = compare(context)
  if (withdrawn.length > 0) {
    await mirror.write(() => retireFiles(mirror, withdrawn))
    context.changed('sessions', 'projects', 'status')
    return surveyTranscripts(context)
  }
  if (atRisk.length === 0 || !settings.keepCopies) return survey
  const { rescueProse } = await import('../rescue')
  for (const { id } of atRisk) await rescueProse(context, id)
  const standIns = listStandIns(context)
  await mirror.write(() => {
    for (const { id, path } of atRisk) {
      const { source, stamp } = standIns.get(path) ?? { source: 'mirror', stamp: '' }
      // With no copy, the mirror's rows say more than the remains, and are not read again.
      setSource(mirror, id, source, source === 'mirror' ? stamp : `${stamp}, unread`)
    }
  })
  context.changed('sessions', 'projects', 'status')
  return compare(context)
}

function compare(context: Context): Survey & { atRisk: KnownFile[]; withdrawn: KnownFile[] } {
  const problems: Warning[] = []
  const known = new Map(knownFiles(context.mirror).map((file) => [file.path, file]))
  const standIns = listStandIns(context)
  const all = listTranscripts(transcriptRoots(context), problems).map((file) => {
    const standIn = standIns.get(file.path)
    const stamp = standIn && spoiledStamp(context, file, standIn, known.get(file.path))
    return stamp ? { ...file, source: standIn.source, size: standIn.size, stamp } : file
  })
  const paths = new Set(all.map(({ path }) => path))
  const isWithdrawn = findWithdrawn(context)

  for (const [path, standIn] of standIns) {
    if (paths.has(path) || isWithdrawn(path)) continue
    // An original can be out of sight yet there, as under another CLAUDE_CONFIG_DIR.
    if (known.get(path)?.source === 'transcript' && !isDeletedOrEmpty(path)) continue
    const identity = formatOf(standIn.agent).identify(standIn.relativePath)
    if (!identity) continue
    paths.add(path)
    all.push({ ...standIn, path, identity })
  }

  const lost = [...known.values()].filter(
    ({ path, source }) =>
      !paths.has(path) &&
      source !== 'fragments' &&
      (source !== 'transcript' || isDeletedOrEmpty(path)),
  )
  const replaced = all.flatMap(({ path, source, size }) =>
    source !== 'transcript' || (size === 0 && known.get(path)?.size) ? (known.get(path) ?? []) : [],
  )
  return {
    all,
    changed: all.filter(({ path, stamp }) => known.get(path)?.stamp !== stamp),
    lost,
    withdrawn: [...known.values()].filter(({ path }) => !paths.has(path) && isWithdrawn(path)),
    atRisk: [...lost, ...replaced].filter((file) => needsRescue(file, standIns.get(file.path))),
    known,
    problems,
  }
}
