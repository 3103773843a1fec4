import path from 'node:path'
import { BatonError } from '../../../shared/errors'
import type { ResumePrompt } from '../../../shared/models/prompt'
import type { Context } from '../context'
import {
  findHandoff,
  handoffBody,
  handoffInFile,
  type HandoffRow,
  latestHandoffIn,
} from '../db/handoffs'
import { openGit } from '../git'
import { locate } from '../projects/locate'
import { handoffOutline } from '../prompt/from-handoff'
import { render } from '../prompt/render'
import { openWorkspace } from '../recover/workspace'
import type { SomeHandlers } from './handler'

async function fromHandoff(
  context: Context,
  row: HandoffRow,
  budget: number,
): Promise<ResumePrompt> {
  const outline = await handoffOutline({
    content: handoffBody(context.mirror, row.id).content,
    path: row.path,
    writtenAtMs: row.writtenMs,
    workspace: row.worktree === null ? null : await openWorkspace(openGit(row.worktree)),
    home: context.places.home,
    nowMs: context.clock(),
  })
  const { leftOut, shortened, parts, ...prompt } = render(outline, budget)
  return prompt
}

export const handlers = {
  'prompts.resume'(context, { target, budget = context.settings.resumeBudgetTokens }) {
    const { mirror } = context
    let row: HandoffRow | undefined
    if ('handoff' in target) row = findHandoff(mirror, target.handoff)
    if ('file' in target) row = handoffInFile(mirror, path.resolve(target.file))
    if ('folder' in target) row = latestHandoffIn(mirror, locate(context, target.folder).worktree)
    if (!row) throw new BatonError('not-found', 'There is no handoff to resume from.')
    return fromHandoff(context, row, budget)
  },
} satisfies SomeHandlers
