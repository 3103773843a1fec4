import path from 'node:path'
import { formatCount, formatNumber } from '../../../../shared/format/amount'
import type { Bundle } from '../../../../shared/models/bundle'
import { findHandoff } from '../../db/handoffs'
import { upsertRegistry, writeBundleJson, writeMemoryFile } from '../../dialects/bundle/write'
import { namesIn, readSmallFile } from '../../system/files'
import { isEmptyDraft } from '../draft'
import { type Change, rewriting, type SeenFile, seeFile, textOf } from '../files'
import { type Job, shown } from '../job'
import { declining, NOTHING_TO_SAY, type Plan, writingHandoff } from '../plan'
import { askIfOtherDialect, oldHandoffIn } from '../replacing'
import { buildBundle, type Origin, uuidOf } from './build'
import { originOfHandoff, originOfSession } from './origin'
import { fitted } from './trim'

export const BANK = 'memory-bank'

const seeInBank = ({ worktree }: Job, relativePath: string): SeenFile =>
  seeFile(worktree, `${BANK}/${relativePath}`, 'inside')

export async function planBundle(job: Job): Promise<Plan> {
  const { context, draft } = job
  const origin = await originOf(job)
  const file = seeInBank(job, `sessions/${origin.sessionId}.md`)
  if (isEmptyDraft(draft)) return declining(file, NOTHING_TO_SAY)

  const { ceilingTokens } = context.settings
  const { bundle, markdown, tokens, trimmed } = fitted(buildBundle(draft, origin), ceilingTokens)
  const json = seeInBank(job, `${origin.sessionId}.json`)
  const index = seeInBank(job, 'index.md')
  const registry = upsertRegistry(textOf(index), bundle)
  return {
    file,
    text: markdown,
    changes: [
      ...memoryChanges(job, bundle),
      writingHandoff(file, markdown),
      {
        file: json,
        bytes: Buffer.from(writeBundleJson(bundle)),
        reason: 'The same, for programs',
        keepsReplaced: true,
      },
      ...(registry === null ? [] : [rewriting(index, registry, 'Lists the session')]),
    ],
    agreements: askIfOtherDialect(context, oldHandoffIn(context, file), 'bundle'),
    warnings: [
      trimmed > 0 &&
        `${formatCount(trimmed, 'item')} had to be left out or cut to fit ${formatNumber(ceilingTokens)} tokens.`,
      registry === null &&
        `${BANK}/index.md belongs to another tool, so the bundle is not listed there.`,
    ].filter((warning) => typeof warning === 'string'),
    report: [
      `Bundle saved to ${shown(context, file.path)}, about ${formatCount(tokens, 'token')}.`,
      `As JSON: ${shown(context, json.path)}`,
    ],
  }
}

/** Without a session, each branch has one bundle. A stored session is never replaced by its own. */
async function originOf({
  context,
  target,
  examination,
  snapshot,
  worktree,
  atMs,
  hide,
}: Job): Promise<Origin> {
  const now = new Date(atMs).toISOString()
  const git = { branch: snapshot?.branch ?? null, head: snapshot?.commits[0]?.shortSha ?? null }
  const sessionId = uuidOf(worktree, git.branch ?? '')
  if (examination) {
    const origin = originOfSession(context, examination)
    return {
      ...origin,
      git,
      sessionId: /^[\w-]+$/.test(origin.sessionId) ? origin.sessionId : uuidOf(origin.sessionId),
    }
  }
  const own = { sessionId, git, createdAt: now, updatedAt: now, thoughtCount: 0, stored: null }
  if (target.handoff === null) return own
  const from = await originOfHandoff(context, findHandoff(context.mirror, target.handoff))
  return { ...own, git: from.git.head === null ? git : from.git, stored: await hide(from.stored) }
}

/** A reader joins every memory file of the session, so those that it no longer has must go. */
function memoryChanges(job: Job, bundle: Bundle): Change[] {
  const folder = path.join(job.worktree, BANK, 'memories')
  const wanted = new Map(bundle.memories.map((memory) => [`${memory.id}.md`, memory]))
  const isOwn = (name: string): boolean =>
    readSmallFile(path.join(folder, name))?.includes(`\n**Session ID:** ${bundle.session_id}`) ??
    false
  const stale = namesIn(folder).filter((name) => !wanted.has(name) && isOwn(name))
  return [
    ...[...wanted].map(([name, memory]) => ({
      file: seeInBank(job, `memories/${name}`),
      bytes: Buffer.from(writeMemoryFile(memory, bundle)),
      reason: 'Keeps a conclusion',
      keepsReplaced: true,
    })),
    ...stale.map((name) => ({
      file: seeInBank(job, `memories/${name}`),
      bytes: null,
      reason: 'No longer in the bundle',
      keepsReplaced: true,
    })),
  ]
}
