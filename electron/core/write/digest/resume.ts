import type { Output, ParsedInput } from '../../../../shared/contract'
import { formatCount } from '../../../../shared/format/amount'
import type { HandoffContent } from '../../../../shared/models/handoff'
import type { Validation } from '../../../../shared/models/validation'
import type { Context } from '../../context'
import { checkHandoff } from '../../handoffs/check'
import { readHandoffFile } from '../../ingest/handoffs/read-file'
import { absolutePath } from '../../projects/given-paths'
import { oneLine } from '../../prompt/quote'
import { type Place, placeAt } from '../job'
import { carryOut, exclusively } from '../save'
import { type Config, readConfig } from './config'
import { indexEntries, slugOfFile } from './home'
import { pinning, readPins, SAFE_SLUG } from './pins'
import { historyOf } from './retention'
import { rememberActive } from './slug'

const LINE_CHARS = 200
const MOST_NAMED = 2
const LISTS = { done: 'may be done', partial: 'is now PARTIAL', notDone: 'is now NOT DONE' }

/** Later handoffs of the session, and outside git of the folder, go to this file. */
async function makeActive(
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
function briefingOf(content: HandoffContent, { summary, claims }: Validation): string[] {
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

function retentionLine(context: Context, config: Config, file: string): string {
  const { versions } = historyOf(context, config, file)
  return `Retention: ${config.retention}, ${formatCount(versions.length, 'kept version')}.`
}

/** Answers with nothing for a file in another dialect. */
export async function resumeDigest(
  context: Context,
  { session, ...given }: ParsedInput<'digest.resume'>,
): Promise<Output<'digest.resume'>> {
  const file = absolutePath(context, given.path)
  const { content } = await readHandoffFile(file)
  if (content.dialect !== 'digest') return { briefing: [], warnings: [] }
  const config = readConfig(context)
  await makeActive(context, file, placeAt(context, given.folder), session)
  const validation = await checkHandoff(context, { file })
  return {
    briefing: [...briefingOf(content, validation), retentionLine(context, config, file)],
    warnings: config.warnings,
  }
}

export function listDigests(
  context: Context,
  { limit }: ParsedInput<'digest.list'>,
): Output<'digest.list'> {
  const entries = indexEntries(context).sort(
    (a, b) => Date.parse(b.at ?? '0') - Date.parse(a.at ?? '0'),
  )
  return {
    entries: entries.slice(0, limit),
    warnings: readConfig(context).warnings,
  }
}
