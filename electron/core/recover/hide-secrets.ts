import { redactAll } from '../secrets'
import { type SessionLog, stepsOfKind } from './log/steps'

const MAX_SEARCHED_CHARS = 200_000

/**
 * Gives a look-up from each of `texts` to its form without secrets. The user's messages are
 * searched with them, so a password named there stays hidden where it turns up bare.
 */
export async function withoutSecrets(
  { steps }: SessionLog,
  texts: readonly (string | null)[],
): Promise<(text: string) => string> {
  const said = new Set(stepsOfKind(steps, 'prompt').map(({ text }) => text))
  const distinct = [...new Set(texts)].filter((text) => text !== null)
  const redacted = await redactAll([...distinct, [...said].join('\n\n').slice(-MAX_SEARCHED_CHARS)])
  const hidden = new Map(distinct.map((text, at) => [text, redacted.texts[at]]))
  return (text) => hidden.get(text) ?? ''
}
