// Validates a handoff before it exists, as its next reader will.
import path from 'node:path'
import type { Claim } from '../../../shared/models/validation'
import { HandoffDraft } from '../../../shared/models/writing'
import type { Context } from '../context'
import { readHandoff } from '../dialects'
import { writeDigest } from '../dialects/digest/write'
import { asInline } from '../dialects/document/compose'
import { oneLine } from '../prompt/quote'
import { unsourcedLines } from '../validate/sources'
import type { Subject } from '../validate/subject'
import { validateHandoff } from '../validate/validate'
import { REPOSITORY_FILE } from './digest/home'
import { readSnapshot } from './git-snapshot'
import type { Job, Place } from './job'
import type { Plan } from './plan'

async function check(
  { signal }: Context,
  worktree: string,
  file: string,
  text: string,
): Promise<{ broken: Claim[]; remarks: string[] }> {
  const reading = readHandoff({ path: file, bytes: Buffer.from(text) })
  if (reading.kind === 'refused') return { broken: [], remarks: [reading.reason] }
  const subject: Subject = {
    content: reading.content,
    text,
    path: file,
    worktree,
    isThisVersion: () => false,
    modifiedAtMs: Date.now(),
    snapshot: null,
    isUnsaved: true,
  }
  const { claims } = await validateHandoff(subject, { signal })
  return {
    broken: claims.filter(({ verdict }) => verdict === 'broken'),
    remarks: [...reading.content.warnings, ...unsourcedLines(subject, claims)],
  }
}

export async function checkBeforeSaving(
  { context, worktree }: Job,
  { file, text }: Plan,
): Promise<string[]> {
  const { broken, remarks } = await check(context, worktree, file.path, text)
  return [
    ...broken.map((claim) => `"${oneLine(claim.text, 60)}" does not hold. ${claim.evidence}`),
    ...remarks,
  ]
}

/** A transcript is a claim too: work that it reports and the workspace lacks is not done. */
export async function withoutFalseClaims(
  context: Context,
  { git, worktree }: Place,
  draft: HandoffDraft,
): Promise<HandoffDraft> {
  const { done, partial, files } = draft
  if (done.length + partial.length + files.length === 0) return draft
  const facts = { project: worktree, git: git && (await readSnapshot(git)), atMs: context.clock() }
  const text = writeDigest({ ...HandoffDraft.parse({}), done, partial, files }, facts)
  const { broken } = await check(context, worktree, path.join(worktree, REPOSITORY_FILE), text)
  const isTrue = (item: string): boolean => !broken.some((claim) => claim.text === asInline(item))
  const lost = [...done, ...partial].filter((item) => !isTrue(item))
  return {
    ...draft,
    done: done.filter(isTrue),
    partial: partial.filter(isTrue),
    notDone: [
      ...draft.notDone,
      ...lost.map((item) => `${item} (reported, but not found in the workspace)`),
    ],
    files: files.filter(isTrue),
  }
}
