import type { EditStep } from '../log/steps'
import type { FileText } from './file-text'
import { type Presence, presenceOf, without } from './presence'

/** `replaced`: a later edit of the same session took its place. */
export type Fate = Presence | 'replaced'

export const mayHaveRun = ({ outcome }: EditStep): boolean =>
  outcome === 'succeeded' || outcome === 'unanswered'

/**
 * What became of each of a file's edits in one content of it. Later edits are taken out first,
 * so that an edit which the session built on is still found, and one made twice counts once.
 */
export function fatesIn(text: FileText, edits: readonly EditStep[]): Map<EditStep, Fate> {
  const fates = new Map<EditStep, Fate>()
  let earlier = text
  let isOverwritten = false
  for (const edit of edits.filter((one) => mayHaveRun(one) && !one.isDeleted).reverse()) {
    const then = presenceOf(edit, earlier)
    const isThere = then === 'present' || then === 'partly'
    const isHidden = isOverwritten && edit.outcome === 'succeeded'
    const isBuiltOn = earlier !== text && (isThere || isHidden)
    fates.set(
      edit,
      isBuiltOn ? survival(presenceOf(edit, text), isHidden ? 'present' : then) : then,
    )
    if (!isThere) continue
    earlier = without(edit, earlier)
    isOverwritten ||= edit.changes[0]?.before === null && edit.replaced === null
  }
  return fates
}

/** `now` is of the file as it is, and `then` of the file without the later edits. */
function survival(now: Presence, then: Presence): Fate {
  if (now === 'undone' || now === 'gone') return 'replaced'
  return now === 'present' ? now : then
}
