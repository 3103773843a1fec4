import type { Context } from '../context'
import { realPathOrNull } from '../projects/locate'
import { openTeam, type Team } from '../team/workspace/team'
import { absolutePath } from './paths'

interface OfTeam {
  workspace: string
}

/** One workspace has one name, however it was reached, since its consents are kept under that. */
export function rootOf(context: Context, { workspace }: OfTeam): string {
  const folder = absolutePath(context, workspace)
  return realPathOrNull(folder) ?? folder
}

export const teamAt = (context: Context, input: OfTeam): Promise<Team> =>
  openTeam(context, rootOf(context, input))
