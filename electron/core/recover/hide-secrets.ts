import type { Context } from '../context'
import { createRedactor } from '../secrets'
import { knownSecrets } from '../sources/known-secrets'
import { type SessionLog, stepsOfKind } from './log/steps'

/**
 * Gives a look-up from each of `texts` to its form without secrets. Of a log that the index has not
 * seen, the user's messages are searched too: a password named there may turn up bare.
 */
export async function withoutSecrets(
  { steps, knownSecrets: known }: Pick<SessionLog, 'steps' | 'knownSecrets'>,
  texts: readonly (string | null)[],
): Promise<(text: string) => string> {
  const said = known ? [] : stepsOfKind(steps, 'prompt').map(({ text }) => text)
  const given = new Set(texts.filter((text) => text !== null))
  const { hide } = await createRedactor([...given, ...said], known ?? [])
  return (text) => (given.has(text) ? hide(text) : '')
}

/** The same for a session whose secrets the index knows. */
export const withoutIndexedSecrets = async (
  context: Context,
  { sessionId: session }: { sessionId: string },
  texts: readonly (string | null)[],
): Promise<(text: string) => string> =>
  withoutSecrets({ steps: [], knownSecrets: await knownSecrets(context, { session }) }, texts)
