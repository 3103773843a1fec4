import { messageOf } from '../../../shared/errors'
import type { Trouble } from '../../../shared/models/team-sending'
import { withoutCredentials } from '../git/remote'
import { hideSecrets } from '../secrets'
import { ProgramError } from '../system/run-program'
import { teamKeys } from './secrets'
import type { Team } from './workspace/team'

const MAX_LINE_CHARACTERS = 500

/** A failure as it is shown, kept and logged. A server or git may have quoted a key in it. */
export async function troubleOf(team: Team, what: string, error: unknown): Promise<Trouble> {
  const said = error instanceof ProgramError ? error.lines : []
  const whole = [`${what}: ${messageOf(error).replace(/\.$/, '')}.`, ...said].map(
    withoutCredentials,
  )
  const texts = (await hideSecrets(whole, teamKeys(team))).map((line) =>
    line.slice(0, MAX_LINE_CHARACTERS),
  )
  team.context.log.error(texts.join('\n'))
  const [message = what, ...lines] = texts
  return { message, lines }
}
