import { type ReactNode, useState } from 'react'
import { toOutcome } from '../../../shared/errors'
import type { SessionId } from '../../../shared/models/basics'
import type { TeamDetail } from '../../../shared/models/team'
import type { TeamDraft } from '../../../shared/models/team-sending'
import { call } from '../../api/bridge'
import { useQuery } from '../../api/use-query'
import { attempt } from '../../domain/attempt'
import { saveNow, saveSoon } from '../../domain/saving'
import { useTeams } from '../../domain/team'
import { showPage } from '../../stores/navigation'
import { showSent } from '../../stores/team'
import { Button } from '../../ui/Button'
import { Callout } from '../../ui/Callout'
import { PaneHeader } from '../../ui/PaneHeader'
import { Failed } from '../../ui/states'
import { Choice, DraftFields } from './DraftFields'
import { Outlook } from './Outlook'

export interface SendFormProps {
  /** Null starts from nothing. */
  draft: TeamDraft | null
  /** The draft is kept under this session until it is sent. */
  session: SessionId | null
  folder: string | null
  workspace: string
}

const BLANK: TeamDraft = {
  topic: '',
  recipient: '',
  briefing: '',
  decisions: [],
  currentState: '',
  openThreads: [],
  nextSteps: [],
  entryPoints: [],
}

export function SendForm(start: SendFormProps): ReactNode {
  const { session } = start
  const teams = useTeams()
  const projects = useQuery('projects.list', {}).data ?? []
  const [draft, setDraft] = useState(start.draft ?? BLANK)
  const [workspace, setWorkspace] = useState(start.workspace)
  const [folder, setFolder] = useState(start.folder ?? '')
  const [mayPush, setMayPush] = useState(false)
  const [isSaving, setSaving] = useState(false)
  const [problem, setProblem] = useState<string | null>(null)
  const { data: team, error, retry } = useQuery('team.get', { workspace })

  const sending = { workspace, draft, folder: folder || undefined }
  const isComplete = draft.topic.trim() !== '' && draft.briefing.trim() !== ''
  const pushes =
    mayPush || team?.consents.some(({ kind, state }) => kind === 'push' && state === 'on')

  function change(fields: Partial<TeamDraft>): void {
    const changed = { ...draft, ...fields }
    setDraft(changed)
    saveSoon(() => call('team.keepDraft', { session, draft: changed }))
  }

  async function send(): Promise<void> {
    setSaving(true)
    const saved = await toOutcome(() => call('team.save', sending))
    setSaving(false)
    setProblem(saved.ok ? null : saved.error.message)
    if (!saved.ok) return
    const handoff = { workspace, id: saved.value.id }
    showSent(handoff)
    await Promise.all([
      call('team.deliver', { ...handoff, mayPush, followsUp: true }),
      saveNow(() => call('team.keepDraft', { session, draft: null })),
    ])
  }

  const folders = projects.flatMap(({ path, label, isMissing }) =>
    isMissing ? [] : [[path, label] as const],
  )
  return (
    <form
      className="pane send-form"
      aria-label="Hand off to a teammate"
      onSubmit={(event) => {
        event.preventDefault()
        if (!isSaving) attempt(send)
      }}
    >
      <PaneHeader
        title="Hand off to a teammate"
        facts={[team?.name, team && `From ${team.me.name}`]}
        actions={
          <>
            <Button onClick={() => showPage('activity')}>Close</Button>
            <Button type="submit" variant="primary" aria-disabled={isSaving || !isComplete}>
              {pushes ? 'Send' : 'Save without pushing'}
            </Button>
          </>
        }
      />
      <div className="pane-body card-body">
        <div className="send-columns">
          <div className="stack">
            {error && <Failed error={error} retry={retry} />}
            {problem && (
              <Callout role="alert" tone="bad" lead="Not saved">
                {problem}
              </Callout>
            )}
            {session !== null && start.draft === null && (
              <Callout tone="dim" lead="This session has nothing to hand off">
                You can still leave a note.
              </Callout>
            )}
            <div className="send-choices">
              {teams.length > 1 && (
                <Choice
                  label="Team"
                  choices={teams.map((one) => [one.workspace, one.name])}
                  value={workspace}
                  onChange={(chosen) => {
                    setWorkspace(chosen)
                    setMayPush(false)
                    change({ recipient: '' })
                  }}
                />
              )}
              <Choice
                label="To"
                choices={[['', 'Nobody in particular'], ...recipientsOf(team)]}
                value={draft.recipient ?? ''}
                onChange={(recipient) => change({ recipient })}
              />
              {session === null && (
                <Choice
                  label="Project"
                  choices={[['', 'None'], ...folders]}
                  value={folder}
                  onChange={setFolder}
                />
              )}
            </div>
            <DraftFields draft={draft} change={change} />
          </div>
          {team && (
            <Outlook
              team={team}
              sending={isComplete ? sending : null}
              mayPush={mayPush}
              setMayPush={setMayPush}
            />
          )}
        </div>
      </div>
    </form>
  )
}

/** A display name wins over a handle, so a person is named by that unless someone shares it. */
function recipientsOf(team: TeamDetail | undefined): [string, string][] {
  const others = team?.people.filter(({ handle }) => handle !== team.me.handle) ?? []
  return others.map(({ handle, name }) => {
    const isShared = team?.people.some((other) => other.name === name && other.handle !== handle)
    return isShared ? [handle, `${name} (${handle})`] : [name, name]
  })
}
