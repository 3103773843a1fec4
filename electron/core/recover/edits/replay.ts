import { applyChanges } from '../../transcripts/apply-changes'
import type { EditStep } from '../log/steps'
import { isShellEdit } from './shell-edits'

/** Makes a recorded edit on a text. A null text is a missing file. Undefined unless each change has exactly one place to go. */
export const replayed = (step: EditStep, original: string | null): string | undefined =>
  applyChanges(step.changes, original, isShellEdit(step))
