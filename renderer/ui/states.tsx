import { Component, type ReactNode } from 'react'
import { type Failure, toFailure } from '../../shared/errors'
import { Button } from './Button'
import { Callout } from './Callout'

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <h2>{title}</h2>
      {children}
    </div>
  )
}

/** Stays invisible for its first 200 ms. */
export function Loading({ children = 'Loading…' }: { children?: ReactNode }): ReactNode {
  return <p className="loading">{children}</p>
}

export function Failed({ error, retry }: { error: Failure; retry: () => void }): ReactNode {
  return (
    <Callout
      role="alert"
      tone="bad"
      lead="Could not load this"
      details={error.path && !error.message.includes(error.path) && <code>{error.path}</code>}
      actions={<Button onClick={retry}>Try again</Button>}
    >
      {error.message}
    </Callout>
  )
}

interface LoadedProps<Value> {
  query: { data: Value | undefined; error: Failure | undefined; retry: () => void }
  /** For a query that fills a pane, and so has no margin around it. */
  isPane?: boolean
  children: (data: Value) => ReactNode
}

/** The loading and error states of a query, around its ready state. */
export function Loaded<Value>({ query, isPane, children }: LoadedProps<Value>): ReactNode {
  if (query.data !== undefined) return children(query.data)
  if (!query.error) return <Loading />
  return (
    <div className={isPane ? 'padded' : undefined}>
      <Failed error={query.error} retry={query.retry} />
    </div>
  )
}

/** Keeps content that cannot be drawn from blanking the rest of the window. */
export class Boundary extends Component<{ children: ReactNode }, { error: Failure | null }> {
  override state: { error: Failure | null } = { error: null }

  static getDerivedStateFromError(error: unknown): { error: Failure } {
    return { error: toFailure(error) }
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children
    return (
      <div className="padded">
        <Failed error={this.state.error} retry={() => this.setState({ error: null })} />
      </div>
    )
  }
}

export function Problem({ of }: { of: string | null | undefined }): ReactNode {
  return (
    of && (
      <p role="alert" className="bad">
        {of}
      </p>
    )
  )
}
