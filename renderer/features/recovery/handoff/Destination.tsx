import { type ReactNode, useId, useState } from 'react'
import type { Preview, WritableDialect } from '../../../../shared/models/writing'
import { useTeams } from '../../../domain/team'
import { Segments } from '../../../ui/Segments'
import { TickRow } from '../../../ui/TickRow'
import type { HandoffForm } from './use-handoff-form'

const DIALECTS: Record<WritableDialect, string> = {
  digest: 'Digest',
  notes: 'Notes',
  'session-map': 'Session map',
  bundle: 'Bundle',
}

const PURPOSES: Record<WritableDialect | 'team', string> = {
  digest: 'One short file, listed in an index of all your projects.',
  notes: 'Your notes and the state of git, for claude-code-handoff.',
  'session-map': 'The reasoning that git cannot show, in one file for each branch.',
  bundle: 'The session’s conclusions, as Markdown and JSON in memory-bank/.',
  team: "For a teammate, through the team's repository.",
}

interface DestinationProps {
  form: HandoffForm
  isForTeam: boolean
  setForTeam: (isForTeam: boolean) => void
}

/** The choices that decide which file is written. */
export function Destination({ form, isForTeam, setForTeam }: DestinationProps): ReactNode {
  const { target, options } = form.request
  const chosen = isForTeam ? 'team' : target.dialect
  const hasTeam = useTeams().length > 0
  const slugs = form.preview.data?.slugs
  // A name that is refused gives no preview, and must stay in sight to be mended.
  const hasSlug = chosen === 'digest' && (Boolean(slugs) || options.slug !== null)
  return (
    <div className="stack tight">
      <div>
        <Segments
          label="Dialect"
          choices={hasTeam ? { ...DIALECTS, team: 'Team' } : DIALECTS}
          value={chosen}
          onChange={(choice) => {
            setForTeam(choice === 'team')
            if (choice !== 'team') form.setDialect(choice)
          }}
        />
      </div>
      <p className="detail">{PURPOSES[chosen]}</p>
      {hasSlug && <Slug slugs={slugs} onChange={(slug) => form.choose({ slug })} />}
      {chosen === 'session-map' && (
        <TickRow
          isTicked={options.role !== null}
          onTick={(directs) => form.choose({ role: directs ? 'orchestrator' : null })}
        >
          This session directs other sessions
        </TickRow>
      )}
    </div>
  )
}

function Slug(props: {
  slugs: Preview['slugs'] | undefined
  onChange: (slug: string | null) => void
}): ReactNode {
  const listId = useId()
  const [text, setText] = useState('')
  return (
    <label className="draft-field">
      <span className="group-label">Name of the file</span>
      <input
        className="mono"
        list={listId}
        spellCheck={false}
        placeholder={props.slugs?.chosen}
        value={text}
        onChange={(event) => {
          setText(event.target.value)
          props.onChange(event.target.value.trim() || null)
        }}
      />
      <datalist id={listId}>
        {props.slugs?.others.map((slug) => (
          <option key={slug} value={slug} />
        ))}
      </datalist>
    </label>
  )
}
