import type { ReactNode } from 'react'
import type { TeamDraft } from '../../../shared/models/team-sending'

interface DraftFieldsProps {
  draft: TeamDraft
  change: (fields: Partial<TeamDraft>) => void
}

const LISTS = [
  ['nextSteps', 'Next steps', 'One on each line'],
  ['openThreads', 'Open threads', 'One on each line'],
  ['decisions', 'Key decisions', 'Decision: reason'],
  ['entryPoints', 'Entry points', 'Reading: src/app.ts'],
] as const

export function DraftFields({ draft, change }: DraftFieldsProps): ReactNode {
  return (
    <>
      <Field label="Topic">
        <input
          autoFocus
          required
          maxLength={200}
          value={draft.topic}
          onChange={({ target }) => change({ topic: target.value })}
          // Enter in a lone input would send a handoff that is half written.
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        />
      </Field>
      <Field label="Briefing">
        <textarea
          required
          className="briefing"
          placeholder="Two to four sentences: what happened, and what it means for them"
          value={draft.briefing}
          onChange={({ target }) => change({ briefing: target.value })}
        />
      </Field>
      <Field label="Current state">
        <textarea
          placeholder="What works, is in progress or is blocked"
          value={draft.currentState}
          onChange={({ target }) => change({ currentState: target.value })}
        />
      </Field>
      {LISTS.map(([name, label, placeholder]) => (
        <Field key={name} label={label}>
          <textarea
            placeholder={placeholder}
            value={draft[name].join('\n')}
            onChange={({ target }) => change({ [name]: target.value.split('\n') })}
          />
        </Field>
      ))}
    </>
  )
}

interface ChoiceProps {
  label: string
  choices: (readonly [value: string, name: string])[]
  value: string
  onChange: (value: string) => void
}

export function Choice({ label, choices, value, onChange }: ChoiceProps): ReactNode {
  return (
    <Field label={label}>
      <select value={value} onChange={({ target }) => onChange(target.value)}>
        {choices.map(([choice, name]) => (
          <option key={choice} value={choice}>
            {name}
          </option>
        ))}
      </select>
    </Field>
  )
}

function Field({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <label className="send-field">
      <span className="group-label">{label}</span>
      {children}
    </label>
  )
}
