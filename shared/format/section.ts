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
