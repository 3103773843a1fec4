import { lstatSync, readdirSync } from 'node:fs'
import path from 'node:path'
import type { Scope } from '../../../shared/contract/mirror'
import { formatCount, formatSize } from '../../../shared/format/amount'
import type { Warning } from '../../../shared/models/basics'
import {
  archiveBytes,
  damagedCopies,
  latestCopy,
  latestTranscriptCopies,
  type Original,
  pathOf,
  storedFileOf,
} from '../archive/copies'
import type { KeepOptions } from '../archive/keep-copy'
import type { Context } from '../context'
import { fileAt, type FileOnDisk, filesOnDisk, setSource } from '../db/files'
import { setProblems } from '../db/warnings'
import { isForgotten } from '../projects/exclusions'
import { locate } from '../projects/locate'
import { isMalformed } from '../system/database'
import { causeOf, isGone } from '../system/files'
import { formatOf } from '../transcripts'
import { trackProgress } from './progress'

const SHOWN_FROM_BYTES = 16 * 1024 * 1024
const MAX_COMPANION_DEPTH = 6
const MOST_NAMED = 5

export function isArchiveFull({ archive, settings }: Context): boolean {
  const { keepCopies, archiveCapMb } = settings
  return keepCopies && archiveCapMb !== null && archiveBytes(archive) >= archiveCapMb * 1e6
}

const mayCopy = (context: Context): boolean =>
  context.settings.keepCopies && !context.signal.aborted && !isArchiveFull(context)

export interface Copied {
  /** False if a file could not be copied. */
  isComplete: boolean
  /** A transcript proved to be rewritten, so the mirror has to read it again. */
  isMirrorStale: boolean
}

/**
 * Copies what is new in the transcripts that the mirror knows, the oldest first, since they are
 * deleted first. Companion files are looked at when their session changed, or if `isThorough`.
 */
export async function refreshCopies(
  context: Context,
  scope: Scope,
  isThorough: boolean,
): Promise<Copied> {
  const problems: Warning[] = []
  let isMirrorStale = false
  const files = mayCopy(context) ? filesToCopy(context, scope, isThorough) : []
  if (files.length > 0) {
    const { BLOCK_BYTES } = await import('../archive/blocks')
    const scratch = Buffer.allocUnsafe(BLOCK_BYTES)
    const totalBytes = files.reduce((sum, { newBytes }) => sum + newBytes, 0)
    const progress =
      totalBytes < SHOWN_FROM_BYTES
        ? null
        : trackProgress(context, 'archiving', totalBytes, files.length)
    const onBytes = (bytes: number): void => progress?.add({ bytes, files: 0 })
    try {
      for (const file of files) {
        if (!mayCopy(context)) break
        // The transcript goes last, so that its stamp vouches for its companions too.
        const originals = [...companionsOf(file, problems), file]
        if (await copyFiles(context, originals, problems, { scratch, onBytes }))
          isMirrorStale = true
        progress?.add({ bytes: 0, files: 1 })
      }
    } finally {
      progress?.end()
    }
    context.changed('status')
  }
  if (scope === 'all') await setProblems(context.mirror, 'copies', problems)
  return { isComplete: problems.length === 0, isMirrorStale }
}

/** For a session that has ended, whether or not the mirror knows it. Returns what could not be copied. */
export async function copySession(context: Context, session: Original): Promise<Warning[]> {
  const problems: Warning[] = []
  if (mayCopy(context))
    await copyFiles(context, [...filesBeside(session, problems), session], problems, {})
  return problems
}

/** True if a transcript had been rewritten. */
async function copyFiles(
  context: Context,
  originals: Original[],
  problems: Warning[],
  options: Partial<KeepOptions>,
): Promise<boolean> {
  const { keepCopy } = await import('../archive/keep-copy')
  let isAnyRewritten = false
  for (const original of originals) {
    try {
      const isRewritten = await keepCopy(context.archive, original, {
        ...options,
        nowMs: context.clock(),
        mayWrite: () => mayCopy(context) && !isForgotten(context, original.sessionId, original.cwd),
      })
      if (!isRewritten || original.role === 'companion') continue
      await followRewrite(context, original)
      isAnyRewritten = true
    } catch (error) {
      if (isMalformed(error)) throw error
      report(problems, pathOf(original), error)
    }
  }
  return isAnyRewritten
}

/** The mirror judges a long file that has grown by its end. With no stamp, it compares all of it. */
async function followRewrite(context: Context, transcript: Original): Promise<void> {
  const { mirror } = context
  const { rescueCutPart } = await import('./rescue')
  await rescueCutPart(context, transcript)
  await mirror.write(() => {
    const known = fileAt(mirror, pathOf(transcript))
    if (known) setSource(mirror, known.id, known.source, '')
  })
}

function filesToCopy(
  context: Context,
  scope: Scope,
  isThorough: boolean,
): (FileOnDisk & { newBytes: number })[] {
  const inScope = filesIn(context, scope)
  const copies =
    scope === 'all'
      ? latestTranscriptCopies(context.archive)
      : inScope.flatMap((file) => latestCopy(context.archive, file) ?? [])
  const kept = new Map(copies.map((copy) => [pathOf(copy), copy]))
  return inScope.flatMap((file) => {
    const copy = kept.get(pathOf(file))
    const isBehind = file.size > 0 && (copy?.stamp !== file.stamp || copy.damagedBytes > 0)
    const newBytes = Math.max(0, file.size - (copy?.size ?? 0))
    return isThorough || isBehind ? { ...file, newBytes } : []
  })
}

export function damagedCopyWarnings({ archive }: Context): Warning[] {
  return damagedCopies(archive).map((copy) => ({
    path: storedFileOf(archive, copy),
    message: `This copy of session ${copy.sessionId} is damaged, and no original has its content. ${formatSize(copy.damagedBytes)} of ${formatSize(copy.size)} cannot be read. If you have a backup, baton import mends it.`,
  }))
}

/** At the cap: what is not being kept, of one session or of all. */
export function uncopiedWarnings(context: Context, scope: Scope = 'all'): Warning[] {
  if (!isArchiveFull(context)) return []
  const files = filesToCopy(context, scope, false).filter(({ newBytes }) => newBytes > 0)
  const ids = [...new Set(files.map(({ sessionId }) => sessionId))]
  if (ids.length === 0) return []
  const size = formatSize(files.reduce((sum, { newBytes }) => sum + newBytes, 0))
  const more = ids.length > MOST_NAMED ? ` and ${ids.length - MOST_NAMED} later ones` : ''
  const message = `The archive is at its cap, so ${size} of ${formatCount(ids.length, 'session')} has no copy: ${ids.slice(0, MOST_NAMED).join(', ')}${more}. Of what an agent deletes now, only prompts and replies are kept.`
  return [{ path: context.places.archiveDir, message }]
}

function filesIn(context: Context, scope: Scope): FileOnDisk[] {
  if (scope === 'all') return filesOnDisk(context.mirror)
  if ('session' in scope) return filesOnDisk(context.mirror, scope.session)
  const { project } = locate(context, scope.project)
  return filesOnDisk(context.mirror).filter((file) => file.project === project)
}

function report(problems: Warning[], file: string, error: unknown): void {
  if (!isGone(error))
    problems.push({ path: file, message: `Cannot keep a copy: ${causeOf(error)}.` })
}

/** The files on disk that belong to a session besides its transcripts. */
export const companionsOf = (file: Original, problems: Warning[]): Original[] =>
  filesBeside(file, problems).filter(({ role }) => role === 'companion')

/** With the subagents' transcripts that lie among them. */
function filesBeside(file: Original, problems: Warning[]): Original[] {
  if (file.role !== 'session') return []
  const format = formatOf(file.agent)

  function filesAt(relativePath: string, depth: number): string[] {
    const found = path.join(file.root, relativePath)
    try {
      const stats = lstatSync(found, { throwIfNoEntry: false })
      if (stats?.isFile()) return [relativePath]
      if (!stats?.isDirectory() || depth > MAX_COMPANION_DEPTH) return []
      return readdirSync(found).flatMap((name) => filesAt(`${relativePath}/${name}`, depth + 1))
    } catch (error) {
      report(problems, found, error)
      return []
    }
  }

  return format
    .companionsOf(file.relativePath, file.sessionId)
    .flatMap((relativePath) => filesAt(relativePath, 0))
    .map((relativePath) => ({
      ...file,
      relativePath,
      role: format.identify(relativePath)?.role ?? 'companion',
    }))
}
