import { findSecrets, HIDDEN, redactAll } from '../secrets'
import { type SessionLog, stepsOfKind } from './log/steps'

const MAX_SEARCHED_CHARS = 200_000
const MOST_VALUES = 200

export type HideSecrets = (texts: readonly string[]) => Promise<string[]>

/**
 * A password that the user named stays hidden where it turns up bare, as in a command or in a
 * sentence quoted without the one before it. `context` is more text to learn such values from.
 */
export async function secretHider(
  { steps }: SessionLog,
  context: string[] = [],
): Promise<HideSecrets> {
  const said = stepsOfKind(steps, 'prompt').map(({ text }) => text)
  const source = [...new Set([...said, ...context])].join('\n\n').slice(-MAX_SEARCHED_CHARS)
  const lines = (await findSecrets(source)).flatMap(({ start, end }) =>
    source.slice(start, end).split(/\r?\n/),
  )
  // A password such as "postgres" is an ordinary word everywhere else.
  const values = [...new Set(lines)]
    .filter((value) => value.length >= 6 && !/^\p{L}{1,11}$/u.test(value))
    .slice(-MOST_VALUES)
    .sort((a, b) => b.length - a.length)
  return async (texts) =>
    (await redactAll(texts)).texts.map((text) =>
      values.reduce((rest, value) => rest.replaceAll(value, HIDDEN), text),
    )
}
