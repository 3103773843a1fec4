import { type ReactNode, useId } from 'react'

interface SegmentsProps<Value extends string> {
  label: string
  /** What each value is called. */
  choices: Partial<Record<Value, string>>
  value: Value
  onChange: (value: Value) => void
}

/** A choice among a few values, all in sight. */
export function Segments<Value extends string>(props: SegmentsProps<Value>): ReactNode {
  const name = useId()
  return (
    <div role="radiogroup" aria-label={props.label} className="segments">
      {(Object.keys(props.choices) as Value[]).map((value) => (
        <label key={value}>
          <input
            type="radio"
            name={name}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          {props.choices[value]}
        </label>
      ))}
    </div>
  )
}
