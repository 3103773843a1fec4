import { type ReactNode, useId, useState } from 'react'
import { AGENTS, AGENT_NAMES } from '../../../shared/agents'
import type { Agent } from '../../../shared/models/session'
import type { Settings } from '../../../shared/models/settings'
import { attempt } from '../../domain/attempt'
import { withFolder } from '../../domain/folders'
import { CommandButton } from '../../domain/CommandButton'
import { changeSettings } from '../../domain/settings'
import { useStatus, useTilde } from '../../domain/status'
import { Button } from '../../ui/Button'
import { Form } from '../../ui/Form'
import { PathText } from '../../ui/PathText'
import { Setting } from './fields'
import { ListSetting } from './ListSetting'

export function PlacesSection({ settings }: { settings: Settings }): ReactNode {
  const { lookedIn } = useStatus()
  const tilde = useTilde()
  return (
    <>
      <Setting
        label="Watched folders"
        hint="Projects are found through these. Baton never crawls the disk."
      >
        <ul>
          {lookedIn
            .filter((path) => !settings.folders.includes(path))
            .map((path) => (
              <li key={path} className="row">
                <PathText path={tilde(path)} />
              </li>
            ))}
        </ul>
      </Setting>
      {AGENT_NAMES.map((agent) => (
        <AgentFolders key={agent} agent={agent} settings={settings} />
      ))}
      <ListSetting
        label="Added folders"
        hint="Projects that have handoffs, but no session on this machine."
        name="folders"
        values={settings.folders}
        isShown={(folder) => lookedIn.includes(folder)}
        control={<CommandButton id="project.add">Add folder…</CommandButton>}
      />
      <Patterns patterns={settings.handoffPatterns} />
      <ListSetting
        label="Added files"
        hint="Drop a file on the app’s window to watch it as a handoff, whatever its name."
        name="handoffFiles"
        values={settings.handoffFiles}
      />
      <ListSetting
        label="Excluded projects"
        hint="Neither read nor copied. To exclude one, choose “Forget project” above its timeline."
        name="excludedProjects"
        values={settings.excludedProjects}
      />
    </>
  )
}

function AgentFolders({ agent, settings }: { agent: Agent; settings: Settings }): ReactNode {
  const name = `${agent}Folders` as const
  const { product } = AGENTS[agent]
  const add = (): Promise<void> =>
    withFolder({ title: `Add a ${product} config folder`, act: 'Add folder' }, (folder) =>
      changeSettings({ [name]: [...settings[name], folder] }),
    )
  return (
    <ListSetting
      label={`More ${product} folders`}
      hint="Config folders such as a second account’s, or one inside WSL."
      name={name}
      values={settings[name]}
      control={<Button onClick={() => attempt(add)}>Add {product} folder…</Button>}
    />
  )
}

function Patterns({ patterns }: { patterns: string[] }): ReactNode {
  const id = useId()
  const [text, setText] = useState('')
  async function add(): Promise<void> {
    await changeSettings({ handoffPatterns: [...new Set([...patterns, text.trim()])] })
    setText('')
  }
  const control = (
    <Form className="row" submit={() => text.trim() !== '' && attempt(add)}>
      <input
        id={id}
        placeholder="notes/status-*.md"
        spellCheck={false}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <Button type="submit">Add</Button>
    </Form>
  )
  return (
    <ListSetting
      label="Handoff patterns"
      hint="More names to look for in each project."
      name="handoffPatterns"
      values={patterns}
      fieldId={id}
      control={control}
    />
  )
}
