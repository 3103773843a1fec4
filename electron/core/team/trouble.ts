import { messageOf } from '../../../shared/errors'
import type { Trouble } from '../../../shared/models/team-sending'
import { withoutCredentials } from '../git/remote'
import { HIDDEN, redactAll } from '../secrets'
import { ProgramError } from '../system/run-program'
import type { Team } from './workspace/team'

const MAX_LINE_CHARACTERS = 500

/** The team's own keys need not look like secrets. */
export function withoutKeys({ keys }: Team, text: string): string {
  const values = [keys.apiKey, keys.botToken].filter((key) => key !== null)
  return values.reduce((hidden, key) => hidden.replaceAll(key, HIDDEN), text)
}

/** A failure as it is shown, kept and logged. A server or git may have quoted a key in it. */
export async function troubleOf(team: Team, what: string, error: unknown): Promise<Trouble> {
  const said = error instanceof ProgramError ? error.lines : []
  const { texts } = await redactAll(
    [`${what}: ${messageOf(error).replace(/\.$/, '')}.`, ...said].map((line) =>
      withoutKeys(team, withoutCredentials(line)).slice(0, MAX_LINE_CHARACTERS),
    ),
  )
  team.context.log.error(texts.join('\n'))
  const [message = what, ...lines] = texts
  return { message, lines }
}
