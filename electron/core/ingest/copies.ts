import { lstatSync, readdirSync } from 'node:fs'
import path from 'node:path'
import type { Scope } from '../../../shared/contract/mirror'
import type { Warning } from '../../../shared/models/basics'
import {
  archiveBytes,
  latestCopy,
  latestTranscriptCopies,
  type Original,
  pathOf,
} from '../archive/copies'
import type { Context } from '../context'
import { type FileOnDisk, filesOnDisk } from '../db/files'
import { setProblems } from '../db/warnings'
import { isForgotten } from '../projects/exclusions'
import { locate } from '../projects/locate'
import { causeOf, isGone } from '../system/files'
import { formatOf } from '../transcripts'
import { trackProgress } from './progress'

const SHOWN_FROM_BYTES = 16 * 1024 * 1024
const MAX_COMPANION_DEPTH = 6

export function isArchiveFull({ archive, settings }: Context): boolean {
  const { keepCopies, archiveCapMb } = settings
  return keepCopies && archiveCapMb !== null && archiveBytes(archive) >= archiveCapMb * 1e6
}

/**
 * Copies what is new in the transcripts that the mirror knows, the oldest first, since they are
 * deleted first. Companion files are looked at when their session changed, or if `isThorough`.
 * False if a file could not be copied.
 */
export async function refreshCopies(
  context: Context,
  scope: Scope,
  isThorough: boolean,
): Promise<boolean> {
  const mayCopy = (): boolean => context.settings.keepCopies && !isArchiveFull(context)
  if (!mayCopy()) return true
  const inScope = filesIn(context, scope)
  const copies =
    scope === 'all'
      ? latestTranscriptCopies(context.archive)
      : inScope.flatMap((file) => latestCopy(context.archive, file) ?? [])
  const kept = new Map(copies.map((copy) => [pathOf(copy), copy]))
  const isBehind = (file: FileOnDisk): boolean =>
    file.size > 0 && kept.get(pathOf(file))?.stamp !== file.stamp
  const files = inScope.filter((file) => isThorough || isBehind(file))
  const problems: Warning[] = []

  if (files.length > 0) {
    const { BLOCK_BYTES, keepCopy } = await import('../archive/keep-copy')
    const scratch = Buffer.allocUnsafe(BLOCK_BYTES)
    const newBytes = (file: FileOnDisk): number =>
      Math.max(0, file.size - (kept.get(pathOf(file))?.size ?? 0))
    const totalBytes = files.reduce((sum, file) => sum + newBytes(file), 0)
    const progress =
      totalBytes < SHOWN_FROM_BYTES
        ? null
        : trackProgress(context, 'archiving', totalBytes, files.length)
    try {
      for (const file of files) {
        if (context.signal.aborted || !mayCopy()) break
        // The transcript goes last, so that its stamp vouches for its companions too.
        for (const original of [...companionsOf(file, problems), file]) {
          await keepCopy(context.archive, original, {
            nowMs: context.clock(),
            scratch,
            mayWrite: () =>
              !context.signal.aborted &&
              mayCopy() &&
              !isForgotten(context, file.sessionId, file.cwd),
            onBytes: (bytes) => progress?.add({ bytes, files: 0 }),
          }).catch((error: unknown) => report(problems, pathOf(original), error))
        }
        progress?.add({ bytes: 0, files: 1 })
      }
    } finally {
      progress?.end()
    }
    context.changed('status')
  }
  if (scope === 'all') await setProblems(context.mirror, 'copies', problems)
  return problems.length === 0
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
export function companionsOf(file: Original, problems: Warning[]): Original[] {
  if (file.role !== 'session') return []
  const format = formatOf(file.agent)

  function filesAt(relativePath: string, depth: number): string[] {
    const found = path.join(file.root, relativePath)
    try {
      const stats = lstatSync(found, { throwIfNoEntry: false })
      if (stats?.isFile()) return format.identify(relativePath) ? [] : [relativePath]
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
    .map((relativePath) => ({ ...file, relativePath, role: 'companion' }))
}
