import { createRedactor } from '../secrets'
import { type SessionLog, stepsOfKind } from './log/steps'

/**
 * Gives a look-up from each of `texts` to its form without secrets. Of a log that the index has not
 * seen, the user's messages are searched too: a password named there may turn up bare.
 */
export async function withoutSecrets(
  { steps, knownSecrets }: SessionLog,
  texts: readonly (string | null)[],
): Promise<(text: string) => string> {
  const said = knownSecrets ? [] : stepsOfKind(steps, 'prompt').map(({ text }) => text)
  const given = new Set(texts.filter((text) => text !== null))
  const { hide } = await createRedactor([...given, ...said], knownSecrets ?? [])
  return (text) => (given.has(text) ? hide(text) : '')
}
