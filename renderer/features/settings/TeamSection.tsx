import { type ReactNode, useId, useState } from 'react'
import { toOutcome } from '../../../shared/errors'
import { formatCount } from '../../../shared/format/amount'
import { formatMoment } from '../../../shared/format/time'
import type { TeamDetail, TeamSummary } from '../../../shared/models/team'
import { call } from '../../api/bridge'
import { useQuery } from '../../api/use-query'
import { attempt } from '../../domain/attempt'
import { useNow, useTilde } from '../../domain/status'
import { useTeams } from '../../domain/team'
import { announce } from '../../stores/toast'
import { Button } from '../../ui/Button'
import { Facts } from '../../ui/Facts'
import { Form } from '../../ui/Form'
import { Failed, Problem } from '../../ui/states'
import { Consents } from './Consents'
import { Setting } from './fields'

export function TeamSection(): ReactNode {
  const teams = useTeams()
  return (
    <>
      {teams.map((team) => (
        <TeamSettings key={team.workspace} summary={team} />
      ))}
      <JoinSetting label={teams.length === 0 ? 'Create or join a team' : 'Join another team'} />
    </>
  )
}

function JoinSetting({ label }: { label: string }): ReactNode {
  const id = useId()
  const [source, setSource] = useState('')
  const [isJoining, setJoining] = useState(false)
  const [problem, setProblem] = useState<string | null>(null)

  async function join(): Promise<void> {
    setJoining(true)
    const outcome = await toOutcome(() => call('team.join', { source }))
    setJoining(false)
    setProblem(outcome.ok ? null : outcome.error.message)
    if (!outcome.ok) return
    setSource('')
    announce(`Joined ${outcome.value.name}`)
  }

  return (
    <Setting
      label={label}
      fieldId={id}
      hint="Hand work to teammates through a git remote, which may be empty, or an Egregore workspace. Joining pushes nothing."
    >
      <Form className="row" submit={() => isJoining || join()}>
        <input
          id={id}
          className="grow mono"
          placeholder="git@example.com:team/handoffs.git, or a folder"
          required
          spellCheck={false}
          value={source}
          onChange={({ target }) => setSource(target.value)}
        />
        <Button type="submit" aria-disabled={isJoining}>
          {isJoining ? 'Joining…' : 'Join'}
        </Button>
      </Form>
      <Problem of={problem} />
    </Setting>
  )
}

function TeamSettings({ summary: { workspace, name } }: { summary: TeamSummary }): ReactNode {
  const now = useNow()
  const tilde = useTilde()
  const { data: team, error, retry } = useQuery('team.get', { workspace })
  async function leave(): Promise<void> {
    await call('team.leave', { workspace })
    announce(`Left ${name}. Its files stay, and every consent is withdrawn.`)
  }
  const facts = [
    team && `You are ${team.me.name}`,
    team && formatCount(team.people.length, 'person', 'people'),
    team && `${team.mode} mode`,
    team?.fetchedAt && `fetched ${formatMoment(team.fetchedAt, now)}`,
    tilde(workspace),
  ]
  return (
    <>
      <Setting
        label={name}
        hint={<Facts of={facts} />}
        control={<Button onClick={() => attempt(leave)}>Leave</Button>}
      >
        {error && <Failed error={error} retry={retry} />}
      </Setting>
      {team?.namesakeNote && (
        <Setting label="Someone else has your name" hint={team.namesakeNote} />
      )}
      {team?.isUnannounced && <Announcement team={team} />}
      {team && <Consents team={team} />}
    </>
  )
}

function Announcement({ team: { workspace, me, consents } }: { team: TeamDetail }): ReactNode {
  const destination = consents.find(({ kind }) => kind === 'push')?.destination ?? 'the remote'
  async function push(): Promise<void> {
    const [problem] = (await call('team.sync', { workspace, mayPush: true })).problems
    if (problem) throw new Error(problem)
    announce('Teammates can address you now')
  }
  return (
    <Setting
      label="Teammates cannot address you yet"
      hint={`Push people/${me.handle}.md, which holds your name and mail address, to ${destination}.`}
      control={<Button onClick={() => attempt(push)}>Push it</Button>}
    />
  )
}
