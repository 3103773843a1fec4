import type { Output } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import type { HandoffStatus, Validation } from '../../../shared/models/validation'
import type { Context } from '../context'
import { findHandoff, handoffById, type HandoffRow } from '../db/handoffs'
import { GitError } from '../git/open'
import { createStampedCache, type StampedCache } from '../validate/cache'
import { type OpenDiff, openDiff } from '../validate/diff'
import { workspaceStamp } from '../validate/stamp'
import type { Subject } from '../validate/subject'
import { countVerdicts } from '../validate/summary'
import { validateHandoff } from '../validate/validate'
import { hideInHunk } from './hide-in-hunks'
import { type CheckTarget, describedWorktree, subjectOfTarget, subjectOfVersion } from './subject'

const validations = createStampedCache<Validation>(300)
/** An open diff holds the contents of its files. */
const diffs = createStampedCache<OpenDiff>(2)

/** A handoff's id is answered from the cache. */
export const checkHandoff = (context: Context, target: CheckTarget): Promise<Validation> =>
  answer(context, target, validations, validate)

export const handoffDiff = (context: Context, target: CheckTarget): Promise<OpenDiff> =>
  answer(context, target, diffs, ({ signal }, subject) => openDiff(subject, { signal }))

async function answer<Value>(
  context: Context,
  target: CheckTarget,
  cache: StampedCache<Value>,
  compute: (context: Context, subject: Subject) => Promise<Value>,
): Promise<Value> {
  if (!('handoff' in target)) return compute(context, await subjectOfTarget(context, target))
  const row = findHandoff(context.mirror, target.handoff)
  return cache(cacheKey(row), await stampOrNull(context, worktreeToCheck(row)), () =>
    compute(context, subjectOfVersion(context, row)),
  )
}

const cacheKey = ({ id, state, worktree, seenMs }: HandoffRow): string =>
  [id, state, worktree, seenMs].join('\0')

const worktreeToCheck = (row: HandoffRow): string | null =>
  row.worktree && describedWorktree(row.path, row, row.worktree)

const stampOrNull = async ({ signal }: Context, worktree: string | null): Promise<string | null> =>
  worktree === null ? null : workspaceStamp(worktree, { signal })

async function validate({ signal, clock }: Context, subject: Subject): Promise<Validation> {
  const { claims, ...report } = await validateHandoff(subject, { signal })
  const hidden = await Promise.all(
    claims.map(async (claim) => ({
      ...claim,
      hunk: claim.hunk && (await hideInHunk(claim.hunk, claim.hunk.path)),
    })),
  )
  return { ...report, claims: hidden, checkedAt: new Date(clock()).toISOString() }
}

/** One after another, so that a long list does not start git many times at once. */
export async function handoffStatuses(
  context: Context,
  ids: readonly string[],
): Promise<HandoffStatus[]> {
  const stamps = new Map<string | null, string | null>()
  const statuses: HandoffStatus[] = []
  for (const row of ids.flatMap((id) => handoffById(context.mirror, id) ?? [])) {
    const worktree = worktreeToCheck(row)
    if (!stamps.has(worktree)) stamps.set(worktree, await stampOrNull(context, worktree))
    try {
      const compute = (): Promise<Validation> => validate(context, subjectOfVersion(context, row))
      const { status, summary, counts } = await validations(
        cacheKey(row),
        stamps.get(worktree) ?? null,
        compute,
      )
      statuses.push({ id: row.id, status, summary, counts })
    } catch (error) {
      if (!(error instanceof GitError)) throw error
      statuses.push({
        id: row.id,
        status: 'unknown',
        summary: error.message,
        counts: countVerdicts([]),
      })
    }
  }
  return statuses
}

/** One file of the diff since the handoff's base. */
export async function handoffPatch(
  context: Context,
  target: CheckTarget,
  path: string,
): Promise<Output<'validation.patch'>> {
  const patch = await (await handoffDiff(context, target)).patchOf(path)
  if (!patch) throw new BatonError('not-found', `${path} does not differ from the handoff's base.`)
  return { ...patch, hunks: await Promise.all(patch.hunks.map((hunk) => hideInHunk(hunk, path))) }
}
