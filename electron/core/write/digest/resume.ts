import { formatCount } from '../../../../shared/format/amount'
import type { HandoffContent } from '../../../../shared/models/handoff'
import type { Validation } from '../../../../shared/models/validation'
import type { Context } from '../../context'
import { oneLine } from '../../prompt/quote'
import type { Place } from '../job'
import { carryOut, exclusively } from '../save'
import type { Config } from './config'
import { slugOfFile } from './home'
import { pinning, readPins, SAFE_SLUG } from './pins'
import { historyOf } from './retention'
import { rememberActive } from './slug'

const LINE_CHARS = 200
const MOST_NAMED = 2
const LISTS = { done: 'may be done', partial: 'is now PARTIAL', notDone: 'is now NOT DONE' }

/** Later handoffs of the session, and outside git of the folder, go to this file. */
export async function makeActive(
  context: Context,
  file: string,
  place: Place,
  sessionId: string | null,
): Promise<void> {
  await rememberActive(context, sessionId, file, place)
  const slug = slugOfFile(context, file)
  if (place.git || slug === null || !SAFE_SLUG.test(slug)) return
  await exclusively(context, () =>
    carryOut(context, place, [pinning(readPins(context), place.folder, slug, context.clock())]),
  )
}

/** Where work stopped, what changed since, what that does to the lists, and what to do now. */
export function briefingOf(content: HandoffContent, { summary, claims }: Validation): string[] {
  const stoppedAt = content.partial[0]?.text ?? content.goal ?? 'The handoff does not say.'
  const moved = claims.flatMap(({ text, reclassifiedAs }) =>
    reclassifiedAs === null ? [] : `"${oneLine(text, 60)}" ${LISTS[reclassifiedAs]}`,
  )
  const more = moved.length > MOST_NAMED ? `; and ${moved.length - MOST_NAMED} more` : ''
  return [
    `Stopped at: ${oneLine(stoppedAt, LINE_CHARS)}`,
    `Since then: ${summary}`,
    ...(moved.length > 0 ? [`Reclassified: ${moved.slice(0, MOST_NAMED).join('; ')}${more}.`] : []),
    `Next: ${oneLine(content.nextSteps[0]?.text ?? 'The handoff names no next step.', LINE_CHARS)}`,
  ]
}

export function retentionLine(context: Context, config: Config, file: string): string {
  const { versions } = historyOf(context, config, file)
  return `Retention: ${config.retention}, ${formatCount(versions.length, 'kept version')}.`
}
