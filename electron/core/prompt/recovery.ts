import type { DraftItem, Recovery } from '../../../shared/models/recovery'
import type { Choices } from '../archive/record-kinds'
import type { Examination } from '../recover/examine'
import { ofKind } from '../recover/findings/finding'
import { stepsOfKind } from '../recover/log/steps'
import { gist } from './quote'
import { countHidden, render, type Rendering } from './render'
import { revised } from './revision'
import { sessionOutline } from './session'
import { draftOf, withoutUnticked } from './session/draft'
import { resumeNote } from './session/resume-note'
import { instructionText } from './session/said'
import type { Viewpoint } from './session/state'
import { countTokens } from './tokens'

export const NO_CHOICES: Choices = { unticked: [], revisions: [] }

const GOAL_CHARS = 2000

export function composeRecovery(
  examination: Examination,
  viewpoint: Viewpoint,
  budget: number,
  { unticked, revisions }: Choices,
): Recovery {
  const { session, workspace, findings, log } = examination
  const outline = sessionOutline(examination, viewpoint)
  const rendering = render(outline, budget, unticked)
  const prompt = revised(rendering.parts, revisions, unticked)
  const ticked = withoutUnticked(examination, outline.items, unticked)
  const [goal] = ofKind(findings, 'goal')
  const [failure] = ofKind(findings, 'failure')
  const compactedAt = stepsOfKind(log.steps, 'compaction').at(-1)?.anchor.seq ?? -1
  return {
    sessionId: session.id,
    ending: session.ending,
    endingDetail: session.endingDetail,
    folder: workspace?.folder ?? null,
    isFolderMissing: workspace?.exists === false,
    folderNote: workspace?.note ?? null,
    goal: goal ? gist(goal.text, GOAL_CHARS) : null,
    instructions: ofKind(findings, 'prohibition', 'rule', 'likelyRule', 'remark').map(
      (instruction) => instructionText(instruction, (text) => text),
    ),
    openTasks: ofKind(findings, 'startedTask', 'openTask').map(({ text }) => text),
    lastFailure: failure ? { command: failure.text, error: failure.aside ?? '' } : null,
    runningCommand: ofKind(findings, 'running').at(-1)?.text ?? null,
    edits: examination.edits,
    otherChanges: examination.otherChanges,
    prompt,
    tokens: countTokens(prompt),
    budget,
    sources: outline.sources,
    secretsHidden: countHidden(prompt),
    isEdited: prompt !== rendering.prompt,
    sections: outline.sections,
    items: outline.items.map((item) => ({
      ...item,
      isBeforeCompaction: item.anchor?.subagent === null && item.anchor.seq < compactedAt,
      state: unticked.includes(item.id) ? 'unticked' : stateOf(item.id, rendering),
    })),
    resumeNote: resumeNote(examination),
    draft: draftOf(ticked.work, ticked.entries),
  }
}

function stateOf(id: string, { leftOut, shortened }: Rendering): DraftItem['state'] {
  if (leftOut.includes(id)) return 'left-out'
  return shortened.includes(id) ? 'shortened' : 'shown'
}
