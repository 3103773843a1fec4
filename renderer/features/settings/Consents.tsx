import type { ReactNode } from 'react'
import type { Consent, TeamDetail, TeamServers } from '../../../shared/models/team'
import { call } from '../../api/bridge'
import { Fold } from '../../ui/Fold'
import { Setting, SwitchSetting, TextSetting } from './fields'

/** A switch for each thing that may leave the machine, with where it would go. */
export function Consents({ team }: { team: TeamDetail }): ReactNode {
  const { workspace, consents, servers } = team
  const isOffered = ({ obstacle, state }: Consent): boolean => obstacle === null || state !== 'off'
  const saveServer = (name: keyof TeamServers) => async (url: string) => {
    await call('team.setServers', { workspace, servers: { [name]: url || null } })
  }
  return (
    <>
      {consents.filter(isOffered).map((consent) => (
        <ConsentSetting key={consent.kind} workspace={workspace} consent={consent} />
      ))}
      <div className="setting single">
        <Fold head="Servers, and what is not set up">
          <TextSetting
            label="Relay"
            hint="For notices and public pages without a gateway."
            placeholder="None"
            value={servers.relayUrl ?? ''}
            save={saveServer('relayUrl')}
          />
          <TextSetting
            label="Bot API"
            hint="For the team's own bot. Telegram's is https://api.telegram.org."
            placeholder="None"
            value={servers.botApiUrl ?? ''}
            save={saveServer('botApiUrl')}
          />
          {consents
            .filter((consent) => !isOffered(consent))
            .map(({ kind, title, obstacle }) => (
              <Setting key={kind} label={title} hint={obstacle} />
            ))}
        </Fold>
      </div>
    </>
  )
}

function ConsentSetting({
  workspace,
  consent,
}: {
  workspace: string
  consent: Consent
}): ReactNode {
  const { kind, title, effect, state, destination, obstacle } = consent
  const hint = (
    <>
      {state === 'lapsed' && <span className="warn">Paused, since its destination changed. </span>}
      {effect}
      <span className="own-line dim mono">{destination ?? obstacle}</span>
    </>
  )
  return (
    <SwitchSetting
      label={title}
      hint={hint}
      // With no destination left, all that the user can do is to turn it off.
      value={state === 'on' || (state === 'lapsed' && destination === null)}
      save={async (isOn) => {
        await call('team.consent', { workspace, kind, destination: isOn ? destination : null })
      }}
    />
  )
}
