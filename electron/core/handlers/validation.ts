import { BatonError } from '../../../shared/errors'
import type { HandoffStatus, Hunk, Validation } from '../../../shared/models/validation'
import type { Context } from '../context'
import { findHandoff, handoffById, type HandoffRow } from '../db/handoffs'
import { GitError } from '../git'
import { redact } from '../secrets'
import { redactDeep } from '../secrets/deep'
import { type OpenDiff, openDiff, type Subject, validateHandoff, workspaceStamp } from '../validate'
import { createStampedCache, type StampedCache } from '../validate/cache'
import { countVerdicts } from '../validate/summary'
import type { SomeHandlers } from './handler'
import { describedWorktree, subjectOf, subjectOfVersion, type Target } from './validation-subject'

const validations = createStampedCache<Validation>(300)
/** An open diff holds the contents of its files. */
const diffs = createStampedCache<OpenDiff>(2)

/** For other handlers too. Secrets are hidden, and a handoff's id is answered from the cache. */
export const validationOf = (context: Context, target: Target): Promise<Validation> =>
  answer(context, target, validations, validate)

const diffOf = (context: Context, target: Target): Promise<OpenDiff> =>
  answer(context, target, diffs, ({ signal }, subject) => openDiff(subject, { signal }))

async function answer<Value>(
  context: Context,
  target: Target,
  cache: StampedCache<Value>,
  compute: (context: Context, subject: Subject) => Promise<Value>,
): Promise<Value> {
  if (!('handoff' in target)) return compute(context, await subjectOf(context, target))
  const row = findHandoff(context.mirror, target.handoff)
  return cache(keyOf(row), await stampOf(context, worktreeOf(row)), () =>
    compute(context, subjectOfVersion(context, row)),
  )
}

const keyOf = ({ id, state, worktree, seenMs }: HandoffRow): string =>
  [id, state, worktree, seenMs].join('\0')

const worktreeOf = (row: HandoffRow): string | null =>
  row.worktree && describedWorktree(row.path, row, row.worktree)

const stampOf = async ({ signal }: Context, worktree: string | null): Promise<string | null> =>
  worktree === null ? null : workspaceStamp(worktree, { signal })

async function validate({ signal, clock }: Context, subject: Subject): Promise<Validation> {
  const { claims, ...report } = await validateHandoff(subject, { signal })
  const hidden = await Promise.all(
    claims.map(async (claim) => ({
      ...claim,
      hunk: claim.hunk && (await withoutSecrets(claim.hunk)),
    })),
  )
  return redactDeep({ ...report, claims: hidden, checkedAt: new Date(clock()).toISOString() })
}

/** The lines are read together and without their signs, since a key can span several. */
async function withoutSecrets<Kind extends Hunk>(hunk: Kind): Promise<Kind> {
  const { text, count } = await redact(hunk.lines.map((line) => line.slice(1)).join('\n'))
  if (count === 0) return hunk
  return {
    ...hunk,
    lines: text.split('\n').map((line, at) => (hunk.lines[at]?.charAt(0) ?? ' ') + line),
  }
}

/** One after another, so that a long list does not start git many times at once. */
async function statusesOf(context: Context, ids: readonly string[]): Promise<HandoffStatus[]> {
  const stamps = new Map<string | null, string | null>()
  const statuses: HandoffStatus[] = []
  for (const row of ids.flatMap((id) => handoffById(context.mirror, id) ?? [])) {
    const worktree = worktreeOf(row)
    if (!stamps.has(worktree)) stamps.set(worktree, await stampOf(context, worktree))
    try {
      const compute = (): Promise<Validation> => validate(context, subjectOfVersion(context, row))
      const { status, summary, counts } = await validations(
        keyOf(row),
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

export const handlers = {
  'validation.get': (context, { target }) => validationOf(context, target),

  'validation.statuses': (context, { ids }) => statusesOf(context, ids),

  async 'validation.diff'(context, { target }) {
    const { from, files } = await diffOf(context, target)
    return { from, files }
  },

  async 'validation.patch'(context, { target, path }) {
    const patch = await (await diffOf(context, target)).patchOf(path)
    if (!patch)
      throw new BatonError('not-found', `${path} does not differ from the handoff's base.`)
    return { ...patch, hunks: await Promise.all(patch.hunks.map(withoutSecrets)) }
  },
} satisfies SomeHandlers
