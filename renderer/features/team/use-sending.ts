import { teamDraftOf, topicOf } from '../../../shared/format/team-draft'
import type { TeamDetail } from '../../../shared/models/team'
import type { TeamDraft } from '../../../shared/models/team-sending'
import { type Query, useQuery } from '../../api/use-query'
import { type TeamSending, useTeams } from '../../domain/team'

/** Fills in what the user has not chosen: the folder's team, and the session's title as the topic. */
export function useSending({ target, draft, address }: TeamSending): {
  team: Query<TeamDetail>
  draft: TeamDraft
} {
  const teams = useTeams()
  const found = useQuery('team.find', teams.length > 1 ? { folder: target.folder } : null).data
  const own = teams.find((team) => team.workspace === found?.workspace) ?? teams[0]
  const workspace = address.workspace ?? own?.workspace
  const session = useQuery('sessions.get', target.session && { id: target.session }).data?.session
  const topic = address.topic ?? topicOf(draft, session?.title ?? null)
  return {
    team: useQuery('team.get', workspace ? { workspace } : null),
    draft: { ...teamDraftOf(draft), topic, recipient: address.recipient },
  }
}
