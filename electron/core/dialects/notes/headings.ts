import type { Section } from '../../../../shared/models/handoff'

/** The headings of Notes that Baton writes. */
export const HEADINGS = {
  goal: 'Goal',
  done: 'Work produced',
  files: 'Files to know',
  decisions: 'Decisions not in commits',
  partial: 'Work in flight',
  notDone: 'Not started',
  excerpts: 'Last words',
  questions: 'Unanswered questions',
  cautions: 'Cautions',
  failedApproaches: 'Failed approaches',
  nextSteps: 'Next steps',
  commands: 'First commands to run',
  references: 'References',
  background: 'Previous handoff, as background',
} satisfies Record<Section, string> & Record<string, string>

/** In the preamble of a handoff that Baton wrote, or the first line of Notes that it reconstructed. */
export const BY_BATON = /^(?:Written|_Reconstructed) by Baton\b/m
