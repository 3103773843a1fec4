import type { ReactNode } from 'react'
import type { TeamDetail } from '../../../shared/models/team'
import { useQuery } from '../../api/use-query'
import { attempt } from '../../domain/attempt'
import { type TeamSending, useTeams } from '../../domain/team'
import { Button } from '../../ui/Button'
import { fetchNow } from './actions'
import './team.css'
import { useSending } from './use-sending'

type Choices = [value: string, name: string][]

/** The recipient picker and the topic, above the composer's own fields. */
export function Address(sending: TeamSending): ReactNode {
  const { address, setAddress } = sending
  const teams = useTeams()
  const { team, draft } = useSending(sending)
  return (
    <>
      <div className="send-choices">
        {teams.length > 1 && (
          <Choice
            label="Team"
            choices={teams.map(({ workspace, name }) => [workspace, name])}
            value={team.data?.workspace ?? ''}
            onChange={(workspace) => setAddress({ ...address, workspace, recipient: '' })}
          />
        )}
        <Choice
          label="To"
          choices={[['', 'Nobody in particular'], ...(team.data ? recipientsOf(team.data) : [])]}
          value={address.recipient}
          onChange={(recipient) => setAddress({ ...address, recipient })}
        />
      </div>
      {team.data && <FetchPeople team={team.data} />}
      <label className="draft-field">
        <span className="group-label">Topic</span>
        <input
          maxLength={200}
          value={draft.topic}
          onChange={({ target }) => setAddress({ ...address, topic: target.value })}
        />
      </label>
    </>
  )
}

/** Fetches as the composer opens, where that is allowed, so that a new teammate is among the choices. */
function FetchPeople({ team }: { team: TeamDetail }): ReactNode {
  const { workspace, isOwnClone, consents } = team
  const fetches =
    isOwnClone || consents.some(({ kind, state }) => kind === 'fetch' && state === 'on')
  const { error, data } = useQuery('team.sync', fetches ? { workspace, mayFetch: true } : null)
  if (fetches && !error && data?.hasFetched !== false) return null
  return (
    <p className="detail">
      {fetches
        ? 'The team could not be fetched, so someone new may be missing.'
        : 'Is someone missing?'}{' '}
      <Button variant="link" onClick={() => attempt(() => fetchNow([team]))}>
        Fetch now
      </Button>
    </p>
  )
}

/**
 * A display name wins over a handle, so a person is named by that unless someone shares it. Those
 * who share a first name are shown with their address.
 */
function recipientsOf({ people, me }: TeamDetail): Choices {
  const firstName = (name: string): string => name.toLowerCase().split(' ')[0] ?? ''
  return people
    .filter(({ handle }) => handle !== me.handle)
    .map(({ handle, name, emails }) => {
      const others = people.filter((other) => other.handle !== handle)
      const hasNamesake = others.some((other) => firstName(other.name) === firstName(name))
      const value = others.some((other) => other.name === name) ? handle : name
      return [value, hasNamesake ? `${name} (${emails[0] ?? handle})` : name]
    })
}

function Choice(props: {
  label: string
  choices: Choices
  value: string
  onChange: (value: string) => void
}): ReactNode {
  return (
    <label className="draft-field">
      <span className="group-label">{props.label}</span>
      <select value={props.value} onChange={({ target }) => props.onChange(target.value)}>
        {props.choices.map(([choice, name]) => (
          <option key={choice} value={choice}>
            {name}
          </option>
        ))}
      </select>
    </label>
  )
}
