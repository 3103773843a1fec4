import type { ReactNode } from 'react'
import { useQuery } from '../../api/use-query'
import { useTeams } from '../../domain/team'
import { useTeamState } from '../../stores/team'
import { Loaded } from '../../ui/states'
import { SendForm } from './SendForm'
import { SentPane } from './SentPane'
import './team.css'

/** The form, and once the handoff is saved, its card. */
export function SendPage(): ReactNode {
  const { sent, startCount } = useTeamState()
  return sent ? <SentPane handoff={sent} isPage /> : <Drafting key={startCount} />
}

function Drafting(): ReactNode {
  const source = useTeamState((state) => state.source)
  const teams = useTeams()
  const query = useQuery('team.draft', { session: source.session, folder: source.folder })
  return (
    <Loaded query={query} isPane>
      {({ draft, folder, workspace }) => (
        <SendForm
          draft={source.draft ?? draft}
          session={source.session}
          folder={folder}
          workspace={workspace ?? teams[0]?.workspace ?? ''}
        />
      )}
    </Loaded>
  )
}
