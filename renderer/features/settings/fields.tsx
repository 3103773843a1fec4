import { type ReactNode, useId, useState } from 'react'
import { toOutcome } from '../../../shared/errors'
import { attempt } from '../../domain/attempt'
import { announce } from '../../stores/toast'
import { Problem } from '../../ui/states'

interface Described {
  label: string
  hint: ReactNode
}

export interface SettingProps extends Described {
  /** The id of the field that the label names. */
  fieldId?: string
  control?: ReactNode
  /** Below the row, at full width. */
  children?: ReactNode
}

export function Setting({ label, hint, fieldId, control, children }: SettingProps): ReactNode {
  return (
    <div className="setting">
      <div>
        <label htmlFor={fieldId}>{label}</label>
        <p className="detail">{hint}</p>
      </div>
      <div className="row">{control}</div>
      {children}
    </div>
  )
}

/** What the user entered, until the saved value changes. */
function useDraft<Value>(saved: Value): [Value, (draft: Value) => void] {
  const [state, setState] = useState({ saved, draft: saved })
  if (state.saved !== saved) setState({ saved, draft: saved })
  return [state.draft, (draft) => setState((present) => ({ ...present, draft }))]
}

interface FieldProps<Value> extends Described {
  /** Why the saved value has not taken effect. */
  problem?: string | null | undefined
  value: Value
  /** Rejects with the reason if the value cannot be used. */
  save: (value: Value) => Promise<void>
}

export function SwitchSetting({
  value,
  save,
  problem,
  ...described
}: FieldProps<boolean>): ReactNode {
  const id = useId()
  const [isOn, setOn] = useDraft(value)
  async function turn(next: boolean): Promise<void> {
    setOn(next)
    await save(next).catch((error: unknown) => {
      setOn(value)
      throw error
    })
  }
  const control = (
    <input
      id={id}
      type="checkbox"
      role="switch"
      checked={isOn}
      onChange={({ target }) => attempt(() => turn(target.checked))}
    />
  )
  return (
    <Setting {...described} fieldId={id} control={control}>
      <Problem of={problem} />
    </Setting>
  )
}

export function ChoiceSetting<Value extends string>(
  props: FieldProps<Value> & { choices: Record<Value, string> },
): ReactNode {
  const { value, save, choices, ...described } = props
  const id = useId()
  const control = (
    <select
      id={id}
      value={value}
      onChange={({ target }) => attempt(() => save(target.value as Value))}
    >
      {Object.entries<string>(choices).map(([choice, label]) => (
        <option key={choice} value={choice}>
          {label}
        </option>
      ))}
    </select>
  )
  return <Setting {...described} fieldId={id} control={control} />
}

/** Saves on Enter, and on leaving the field. Escape takes back what was typed. */
export function TextSetting(
  props: FieldProps<string> & { placeholder?: string; unit?: string },
): ReactNode {
  const { value, save, placeholder, unit, ...described } = props
  const id = useId()
  const [text, setText] = useDraft(value)
  const [problem, setProblem] = useState<string | null>(null)

  async function commit(): Promise<void> {
    setProblem(null)
    if (text === value) return
    const outcome = await toOutcome(() => save(text.trim()))
    if (outcome.ok) announce(`${props.label} saved`)
    else setProblem(outcome.error.message)
  }

  const control = (
    <>
      <input
        id={id}
        className={unit ? 'amount' : undefined}
        inputMode={unit ? 'decimal' : undefined}
        aria-invalid={problem !== null}
        placeholder={placeholder}
        spellCheck={false}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onBlur={() => void commit()}
        onKeyDown={(event) => {
          if (event.key === 'Enter') void commit()
          if (event.key !== 'Escape' || text === value) return
          // This Escape only takes back what was typed. The next one leaves the page.
          event.preventDefault()
          event.stopPropagation()
          setText(value)
          setProblem(null)
        }}
      />
      {unit && <span className="dim">{unit}</span>}
    </>
  )
  return (
    <Setting {...described} fieldId={id} control={control}>
      <Problem of={problem ?? props.problem} />
    </Setting>
  )
}
