import type { ReactNode } from 'react'

/** Names and values in two columns. Those without a value are left out. */
export function Properties({ of }: { of: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="properties">
      {Object.entries(of)
        .filter(([, value]) => Boolean(value))
        .map(([name, value]) => (
          <div key={name}>
            <dt className="dim">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  )
}
