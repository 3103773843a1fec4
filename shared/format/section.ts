import type { Section } from '../models/handoff'
import type { ClaimSection } from '../models/validation'

/** What one item of each section is called. */
export const ITEM_NAMES: Record<ClaimSection, string> = {
  nextSteps: 'Next step',
  done: 'Done',
  partial: 'Partly done',
  notDone: 'Not done',
  decisions: 'Decision',
  failedApproaches: 'Failed approach',
  questions: 'Question',
  cautions: 'Caution',
  files: 'File',
  other: 'Statement',
  earlier: 'Older entry',
}

/** The window's heading for each section, in the order in which it shows a handoff. */
export const SECTION_HEADINGS: Record<Section, string> = {
  nextSteps: 'Next steps',
  cautions: 'Cautions',
  failedApproaches: 'Failed approaches',
  questions: 'Open questions',
  notDone: 'Not done',
  partial: 'Partly done',
  done: 'Done',
  decisions: 'Decisions',
  files: 'Files',
}
