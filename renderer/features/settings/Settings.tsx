import type { ReactNode } from 'react'
import { useQuery } from '../../api/use-query'
import { CommandButton } from '../../domain/CommandButton'
import { PageFrame } from '../../domain/PageFrame'
import { useTilde } from '../../domain/status'
import { Callout } from '../../ui/Callout'
import { PathText } from '../../ui/PathText'
import { Loaded } from '../../ui/states'
import { AgentsSection } from './AgentsSection'
import { ArchiveSection } from './ArchiveSection'
import { GeneralSection } from './GeneralSection'
import { PlacesSection } from './PlacesSection'
import { ResumingSection } from './ResumingSection'
import './settings.css'
import { TeamSection } from './TeamSection'

const SECTIONS = {
  General: GeneralSection,
  Archive: ArchiveSection,
  'Where Baton looks': PlacesSection,
  'Getting back to work': ResumingSection,
  Agents: AgentsSection,
  Team: TeamSection,
}

export function Settings(): ReactNode {
  const query = useQuery('settings.get', {})
  const version = useQuery('host.info', {}).data?.version
  const tilde = useTilde()
  return (
    <PageFrame
      title="Settings"
      actions={<CommandButton id="doctor">Doctor</CommandButton>}
      facts={[
        version && `Baton ${version}`,
        query.data && <PathText path={tilde(query.data.path)} />,
      ]}
    >
      <Loaded query={query}>
        {({ settings, problem }) => (
          <div className="settings stack">
            {problem && (
              <Callout
                role="alert"
                tone="bad"
                lead="Settings cannot be read"
                details="The file is left as it is. Mend or delete it to make changes here."
              >
                {problem}
              </Callout>
            )}
            {Object.entries(SECTIONS).map(([title, Section]) => (
              <fieldset key={title} disabled={problem !== null}>
                <legend>
                  <h2>{title}</h2>
                </legend>
                <div className="setting-card">
                  <Section settings={settings} />
                </div>
              </fieldset>
            ))}
          </div>
        )}
      </Loaded>
    </PageFrame>
  )
}
