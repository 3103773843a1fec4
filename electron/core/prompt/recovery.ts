import type { DraftItem, Recovery } from '../../../shared/models/recovery'
import type { Choices } from '../archive/record-kinds'
import type { Examination } from '../recover/examine'
import { ofKind } from '../recover/findings/finding'
import { stepsOfKind } from '../recover/log/steps'
import { countHidden, isUnticked, render, type Rendering } from './render'
import { revised } from './revision'
import { sessionMaterial } from './session'
import { sessionDraft, withoutUnticked } from './session/draft'
import { resumeNote } from './session/resume-note'
import { describeTask } from './session/said'
import type { Viewpoint } from './session/state'
import { countTokens } from './tokens'

/** What the user chose for a session in the composer, and the rules that they confirmed for its project. */
export interface UserChoices extends Choices {
  projectRules: string[]
}

export const NO_CHOICES: UserChoices = { unticked: [], revisions: [], projectRules: [] }

export function composeRecovery(
  examination: Examination,
  viewpoint: Viewpoint,
  budget: number,
  { unticked, revisions, projectRules }: UserChoices,
): Recovery {
  const { session, workspace, findings, log } = examination
  const material = sessionMaterial(examination, viewpoint, { unticked, projectRules })
  const rendering = render(material, budget, unticked)
  const prompt = revised(rendering.parts, revisions, unticked)
  const [failure] = ofKind(findings, 'failure')
  const compactedAt = stepsOfKind(log.steps, 'compaction').at(-1)?.anchor.seq ?? -1
  return {
    sessionId: session.id,
    ending: session.ending,
    endingDetail: session.endingDetail,
    folder: workspace?.folder ?? null,
    isFolderMissing: workspace?.exists === false,
    folderNote: workspace?.note ?? null,
    goal: describeTask(findings),
    instructions: material.items.flatMap((item) =>
      item.section === 'rules' ? (item.quote ?? []) : [],
    ),
    openTasks: ofKind(findings, 'startedTask', 'openTask').map(({ text }) => text),
    lastFailure: failure ? { command: failure.text, error: failure.aside ?? '' } : null,
    runningCommand: ofKind(findings, 'running').at(-1)?.text ?? null,
    edits: examination.edits,
    otherChanges: examination.otherChanges,
    prompt,
    tokens: countTokens(prompt),
    budget,
    sources: material.sources,
    secretsHidden: countHidden(prompt),
    parts: rendering.parts,
    isEdited: prompt !== rendering.prompt,
    sections: material.sections,
    items: material.items.map(({ finding, ...item }) => ({
      ...item,
      isProjectRule: item.quote !== null && projectRules.includes(item.quote),
      isBeforeCompaction: item.anchor?.subagent === null && item.anchor.seq < compactedAt,
      state: isUnticked(item.id, unticked) ? 'unticked' : stateOf(item.id, rendering),
    })),
    resumeNote: resumeNote(examination),
    draft: sessionDraft(withoutUnticked(examination, unticked), projectRules),
  }
}

function stateOf(id: string, { leftOut, shortened }: Rendering): DraftItem['state'] {
  if (leftOut.includes(id)) return 'left-out'
  return shortened.includes(id) ? 'shortened' : 'shown'
}
