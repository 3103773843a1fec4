// `baton recover --save`.
import { type Prefill, type Saved, WriteOptions } from '../../shared/models/writing'
import { findSession, orNull } from './arguments'
import type { Run } from './run'
import { failIfUnanswered, reportOf, saveHandoff } from './save-handoff'

interface Options {
  yes?: true
}

const isMirrored = async (run: Run, prefix: string): Promise<boolean> =>
  (await orNull(findSession(run, prefix))) !== null

/** The session behind this folder's placeholder Notes, of which no transcript need be left. */
export async function lostInNotes(
  run: Run,
  prefix: string | undefined,
): Promise<{ prefill: Prefill; isMirrored: boolean } | null> {
  if (prefix !== undefined && (await isMirrored(run, prefix))) return null
  const folder = process.cwd()
  await run.refresh({ project: folder })
  if ((await run.call('notes.pending', { folder })) === null) return null
  const prefill = await run.call('writing.draft', { folder, session: prefix, purpose: 'recovery' })
  const { session } = prefill.target
  return { prefill, isMirrored: session !== null && (await isMirrored(run, session)) }
}

/** Where nobody can be asked first, the Notes are saved and shown, to be corrected afterwards. */
export function saveRecovered(
  run: Run,
  { target, draft }: Prefill,
  { yes }: Options,
): Promise<Saved> {
  const request = { target, draft, options: WriteOptions.parse({}) }
  return saveHandoff(run, request, { yes: yes ?? false, implied: ['notes'] })
}

export async function saveWithoutTranscript(
  run: Run,
  prefill: Prefill,
  options: Options,
): Promise<void> {
  const saved = await saveRecovered(run, prefill, options)
  await run.answer({ sessionId: prefill.target.session, ending: 'unknown', ...saved }, () =>
    reportOf(saved),
  )
  failIfUnanswered(saved)
}
