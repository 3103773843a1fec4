import { type ReactNode, useEffect, useId, useRef, useState } from 'react'
import { AGENTS } from '../../../shared/agents'
import { toOutcome } from '../../../shared/errors'
import type { Settings } from '../../../shared/models/settings'
import { call } from '../../api/bridge'
import { useQuery } from '../../api/use-query'
import { changeSettings } from '../../domain/settings'
import { useTilde } from '../../domain/status'
import { announce } from '../../stores/toast'
import { Button } from '../../ui/Button'
import { Diff } from '../../ui/diff/Diff'
import { fromUnified } from '../../ui/diff/hunks'
import { PathText } from '../../ui/PathText'
import { Problem } from '../../ui/states'
import { Setting, SwitchSetting } from './fields'

export function AgentsSection({ settings }: { settings: Settings }): ReactNode {
  return (
    <>
      <SetupSetting />
      <SwitchSetting
        label="Ask for a session map before /compact"
        hint="Stops the first /compact of a session, once, so that its reasoning can be written down. Needs the hooks."
        value={settings.blockFirstCompaction}
        save={(blockFirstCompaction) => changeSettings({ blockFirstCompaction })}
      />
    </>
  )
}

/** The switch only proposes. Nothing is written until the user has seen the change. */
function SetupSetting(): ReactNode {
  const id = useId()
  const [proposed, propose] = useState<boolean | null>(null)
  const { data, error } = useQuery('setup.plan', { isWanted: true })
  const isSetUp = data !== undefined && data.state !== 'absent'
  const control = (
    <input
      id={id}
      type="checkbox"
      role="switch"
      checked={proposed ?? isSetUp}
      disabled={!data && !error}
      onChange={({ target }) => propose(target.checked === isSetUp ? null : target.checked)}
    />
  )
  return (
    <Setting
      label="Hooks and MCP server"
      hint="Optional. New sessions hear of a handoff or a crash, and can search, recover and save handoffs."
      fieldId={id}
      control={control}
    >
      {proposed !== null && (
        <Proposal key={String(proposed)} isWanted={proposed} close={() => propose(null)} />
      )}
      {proposed === null && data?.state === 'outdated' && (
        <div className="row">
          <p className="grow warn">
            A part is missing or out of date, or starts another copy of Baton.
          </p>
          <Button onClick={() => propose(true)}>Update…</Button>
        </div>
      )}
    </Setting>
  )
}

function Proposal({ isWanted, close }: { isWanted: boolean; close: () => void }): ReactNode {
  const { data, error } = useQuery('setup.plan', { isWanted })
  const [failure, setFailure] = useState<string | null>(null)
  const tilde = useTilde()
  const problem = failure ?? error?.message
  const actions = useRef<HTMLDivElement>(null)
  const agents = data?.agents.map((agent) => AGENTS[agent].product).join(' and ') || 'your agents'
  const isLoaded = data !== undefined
  useEffect(() => {
    actions.current?.scrollIntoView({ block: 'center' })
  }, [isLoaded])

  async function apply(): Promise<void> {
    const outcome = await toOutcome(() => call('setup.apply', { isWanted }))
    if (outcome.ok) {
      announce(isWanted ? 'Set up for new sessions' : 'Hooks and MCP server removed')
      close()
    } else setFailure(outcome.error.message)
  }

  return (
    <div className="stack" role="group" aria-label="The change">
      <div ref={actions} className="row">
        <p className="grow detail">
          {data && 'Nothing is written yet. The rest of each file stays.'}
        </p>
        <Button onClick={close}>Cancel</Button>
        <Button variant="primary" disabled={!data} onClick={() => void apply()}>
          {isWanted ? `Add to ${agents}` : `Remove from ${agents}`}
        </Button>
      </div>
      {data?.warnings.map((warning) => (
        <p key={warning} className="warn">
          {warning}
        </p>
      ))}
      <Problem of={problem} />
      {data?.changes.map(({ path, isNew, hunks }) => (
        <Diff
          key={path}
          label={tilde(path)}
          caption={
            <>
              <PathText path={tilde(path)} />
              {isNew && <span>(new file)</span>}
            </>
          }
          hunks={hunks.map(fromUnified)}
          language={null}
        />
      ))}
    </div>
  )
}
