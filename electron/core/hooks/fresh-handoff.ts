import { lstatSync, type Stats } from 'node:fs'
import { FRESH_HANDOFF_MS } from '../../../shared/limits'
import type { Context } from '../context'
import { type HandoffFileRow, handoffFiles } from '../db/handoff-files'
import { handoffBody, type HandoffBody, handoffById } from '../db/handoffs'
import { findInFolder } from '../ingest/handoffs/find-in-folder'
import { findInHome } from '../ingest/handoffs/find-in-home'
import { addFound, type FoundFile, noFindings } from '../ingest/handoffs/found'
import { handoffNames } from '../ingest/handoffs/names'
import { handoffBytes, parseHandoff } from '../ingest/handoffs/read-file'
import type { Location } from '../projects/locate'
import { stampOf, statOrNull } from '../system/files'
import { type GitFacts, provenanceOf } from './git-facts'

const MOST_READ = 5

export interface FreshHandoff extends HandoffBody {
  path: string
  writtenMs: number
  /** When the file got this content, which is more exact than a stated date. */
  changedMs: number
  /** It is known not to have come with the repository. */
  isOwn: boolean
}

interface Candidate extends FoundFile {
  stats: Stats
}

/** The worktree's newest handoff, if it is young enough to be offered unasked. */
export async function freshHandoff(
  context: Context,
  location: Location,
  git: GitFacts,
): Promise<FreshHandoff | null> {
  const isFresh = (atMs: number): boolean => context.clock() - atMs < FRESH_HANDOFF_MS
  const known = handoffFiles(context.mirror).filter(({ project }) => project === location.project)
  const candidates = (await candidatesIn(context, location, known))
    .filter(({ stats }) => isFresh(stats.mtimeMs))
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs || (a.path < b.path ? 1 : -1))

  const read = []
  for (const file of candidates.slice(0, MOST_READ)) {
    const body = await bodyOf(context, file, known)
    if (!body) continue
    // Session maps go by the time of their file.
    const stated = body.content.dialect === 'session-map' ? null : body.content.writtenAt
    const statedMs = stated === null ? null : Date.parse(stated)
    read.push({ ...body, file, statedMs, rank: statedMs ?? file.stats.mtimeMs })
  }
  const [newest] = read.sort((a, b) => b.rank - a.rank)
  if (!newest || !isFresh(newest.rank)) return null

  const { file, content, text, statedMs, hasWriter } = newest
  const { isLocal, committedMs } = await provenanceOf(git, file.path)
  // A clone gives every file the time of the clone.
  const changedMs = committedMs ?? file.stats.mtimeMs
  const writtenMs = statedMs ?? changedMs
  const isOwn = isLocal || hasWriter || file.isTrusted === true
  return isFresh(writtenMs) ? { path: file.path, content, text, writtenMs, changedMs, isOwn } : null
}

async function candidatesIn(
  context: Context,
  location: Location,
  known: HandoffFileRow[],
): Promise<Candidate[]> {
  const names = await handoffNames(context.settings.handoffPatterns)
  const findings = noFindings()
  findInHome(context, findings)
  // The session maps of every worktree lie in the main one.
  for (const folder of new Set([location.worktree, location.project])) {
    const root = { ...location, worktree: folder, folder, tracked: [], isAdded: false }
    findInFolder(root, names, context.places.handoffsDir, findings)
  }
  for (const { path, project, worktree, handoffId } of known) {
    if (handoffId !== null) addFound(findings, { path, project, worktree })
  }
  return [...findings.files.values()]
    .filter((file) => file.worktree === location.worktree && file.earlierVersionOf === undefined)
    .flatMap((file) => {
      const stats = statOrNull(file.path)
      if (!stats?.isFile()) return []
      // A link that came with a repository could lead to any of the user's files.
      return file.isTrusted || !lstatSync(file.path).isSymbolicLink() ? { ...file, stats } : []
    })
}

/** From the mirror if the file is unchanged, which spares loading the parser. Null for no handoff. */
async function bodyOf(
  { mirror }: Context,
  file: Candidate,
  known: HandoffFileRow[],
): Promise<(HandoffBody & { hasWriter: boolean }) | null> {
  const row = known.find(({ path }) => path === file.path)
  if (row?.stamp.startsWith(`${stampOf(file.stats)} `)) {
    const version = row.handoffId === null ? undefined : handoffById(mirror, row.handoffId)
    return version
      ? { ...handoffBody(mirror, version.id), hasWriter: version.sessionId !== null }
      : null
  }
  const parsed = await parseHandoff(file.path, handoffBytes(file.path))
  if (parsed.kind === 'refused' || (parsed.notHandoff !== null && !file.isChosen)) return null
  return { content: parsed.content, text: parsed.text, hasWriter: false }
}
