// Adds one archive to another. A backup and an import are this, in the two directions.
import { AGENT_NAMES } from '../../../shared/agents'
import type { Output } from '../../../shared/contract'
import type { Warning } from '../../../shared/models/basics'
import { withSource } from '../system/byte-source'
import { startsWith } from '../system/checksum'
import { checkCopy, isDue, mendCopy } from './check-copy'
import {
  allCopies,
  type Copy,
  copiesOfSession,
  copyById,
  generationsAt,
  storedFileOf,
} from './copies'
import { appendContent, type KeepOptions, startGeneration } from './keep-copy'
import type { Archive } from './open'
import { isInSpans, keepPrompt, type KeptPrompt } from './prompts'
import { openCopy } from './read-copy'
import { forgetMarks } from './record-kinds'
import { keepVersion, keptVersion, keptVersionIds } from './versions'

export interface MergePlan {
  from: Archive
  to: Archive
  nowMs: number
  signal: AbortSignal
  isExcluded: (folder: string) => boolean
  /** What a project of `from` is called in `to`. */
  renameProject: (project: string) => string
  /** What becomes of a record of this kind. */
  recordRule: (kind: string) => 'replace' | 'add' | 'skip'
  onCopy: (copy: Copy) => void
}

export type Merged = Omit<Output<'archive.import'>, 'folder'>

/** Goes first, and a purge after it. True if one was new. */
export function mergeForgetMarks(from: Archive, to: Archive): boolean {
  const fresh = [...forgetMarks.all(from)].filter(([id]) => !forgetMarks.get(to, id))
  for (const [id, span] of fresh) forgetMarks.put(to, id, span)
  return fresh.length > 0
}

/** Removes nothing, adds nothing twice, and leaves a whole archive wherever it is interrupted. */
export async function mergeArchive(plan: MergePlan): Promise<Merged> {
  const merged = { bytes: 0, warnings: [] as Warning[] }
  const sessions = new Set<string>()
  for (const copy of allCopies(plan.from)) {
    plan.signal.throwIfAborted()
    const onBytes = (count: number): void => {
      merged.bytes += count
      sessions.add(copy.sessionId)
    }
    const mayWrite = (): boolean => isWanted(plan, copy.sessionId, copy.cwd)
    const problem =
      mayWrite() && (await mergeCopy(plan, copy, { nowMs: plan.nowMs, mayWrite, onBytes }))
    if (problem) merged.warnings.push({ path: storedFileOf(plan.from, copy), message: problem })
    plan.onCopy(copy)
  }
  const handoffs = await plan.to.write(() => {
    mergePrompts(plan)
    mergeRecords(plan)
    return mergeVersions(plan)
  })
  return { ...merged, sessions: sessions.size, handoffs }
}

function isWanted(plan: MergePlan, sessionId: string | null, folder: string | null): boolean {
  const isMarked =
    sessionId !== null && [plan.from, plan.to].some((one) => forgetMarks.get(one, sessionId))
  return !isMarked && !(folder && plan.isExcluded(folder))
}

const staysInside = (relativePath: string): boolean =>
  relativePath
    .split(/[\\/]/)
    .every((part) => !['', '.', '..'].includes(part) && !part.includes('\0'))

/** Returns what is wrong with it, if anything. */
async function mergeCopy(
  plan: MergePlan,
  listed: Copy,
  options: KeepOptions,
): Promise<string | null> {
  const { from, to, nowMs } = plan
  if (!AGENT_NAMES.includes(listed.agent)) return `Left out: Baton knows no agent ${listed.agent}.`
  if (![listed.relativePath, listed.storedPath].every(staysInside))
    return 'Left out: its path leads out of the archive.'
  if (listed.size === 0) return null
  // Under any root, since two computers can have the same file.
  const findTwins = (): Copy[] =>
    copiesOfSession(to, listed.sessionId).filter(
      ({ agent, relativePath }) => agent === listed.agent && relativePath === listed.relativePath,
    )
  for (const twin of findTwins()) if (isDue(to, twin, nowMs)) await checkCopy(to, twin, nowMs)
  const isSame = ({ size, crc, damagedBytes }: Copy): boolean =>
    size === listed.size && crc === listed.crc && damagedBytes === 0
  if (findTwins().some(isSame)) return null

  const isWhole = await checkCopy(from, listed, nowMs)
  const copy = copyById(from, listed.id)
  if (!copy) return null
  const source = openCopy(from, copy)
  try {
    for (const twin of findTwins()) {
      if (twin.damagedBytes > 0 && (await mendCopy(to, twin, source))) options.onBytes?.(twin.size)
    }
    const isCovered = findTwins().some(
      (twin) =>
        withSource(openCopy(to, twin), (kept) => startsWith(kept, copy, false)) ||
        (twin.size === copy.size && (twin.crc === copy.crc || startsWith(source, twin, false))),
    )
    if (isCovered) return null
    const generations = generationsAt(to, copy)
    const [newest] = generations
    const start = generations.find(
      (one) => one.damagedBytes === 0 && startsWith(source, one, false),
    )
    const target = start ?? (await startGeneration(to, copy, newest, options))
    if (!target) return null
    await appendContent(to, target, { source, stamp: '', modifiedMs: copy.modifiedMs }, options)
    // The last generation is the one that is read, and an older one must not take its place.
    if (!start && newest?.damagedBytes === 0 && newest.modifiedMs > copy.modifiedMs) {
      const sql = 'UPDATE OR IGNORE copies SET generation = ? WHERE id = ?'
      await to.write(() => to.run(sql, target.generation + 1, newest.id))
    }
    return isWhole ? null : 'It is damaged. What can be read of it was taken.'
  } finally {
    source.close()
  }
}

function mergeVersions(plan: MergePlan): number {
  const { from, to, renameProject } = plan
  const known = new Set(keptVersionIds(to))
  let count = 0
  for (const id of keptVersionIds(from)) {
    const version = known.has(id) ? undefined : keptVersion(from, id)
    if (!version || !isWanted(plan, version.sessionId, version.project)) continue
    keepVersion(to, { ...version, project: version.project && renameProject(version.project) })
    count++
  }
  return count
}

function mergePrompts(plan: MergePlan): void {
  const spans = [...forgetMarks.all(plan.to).values()]
  for (const prompt of plan.from.all<KeptPrompt>('SELECT * FROM prompts ORDER BY id')) {
    if (!isInSpans(prompt, spans) && isWanted(plan, prompt.sessionId, prompt.cwd))
      keepPrompt(plan.to, prompt.agent, prompt)
  }
}

function mergeRecords(plan: MergePlan): void {
  const { from, to, recordRule, renameProject } = plan
  type Row = Record<'kind' | 'key' | 'value', string> &
    Record<'sessionId' | 'project', string | null>
  for (const row of from.all<Row>('SELECT * FROM records')) {
    const rule = recordRule(row.kind)
    if (rule === 'skip' || !isWanted(plan, row.sessionId, row.project)) continue
    const [known] = to.column('SELECT value FROM records WHERE kind = :kind AND key = :key', row)
    if (known === row.value || (known !== undefined && rule === 'add')) continue
    const project = row.project && renameProject(row.project)
    to.run('REPLACE INTO records VALUES (:kind, :key, :sessionId, :project, :value)', {
      ...row,
      project,
    })
  }
}
