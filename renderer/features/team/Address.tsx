import type { ReactNode } from 'react'
import type { TeamDetail } from '../../../shared/models/team'
import { type TeamSending, useTeams } from '../../domain/team'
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

/** A display name wins over a handle, so a person is named by that unless someone shares it. */
function recipientsOf({ people, me }: TeamDetail): Choices {
  return people
    .filter(({ handle }) => handle !== me.handle)
    .map(({ handle, name }) => {
      const isShared = people.some((other) => other.name === name && other.handle !== handle)
      return isShared ? [handle, `${name} (${handle})`] : [name, name]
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
