import type { ReactNode } from 'react'
import icon from '../../../resources/icon.svg'
import { CommandButton } from '../../domain/CommandButton'
import { useProgress, useStatus, useTilde } from '../../domain/status'
import { PathText } from '../../ui/PathText'
import { Loading } from '../../ui/states'
import { ProgressBar } from './StatusLine'

/** Fills the window until there is something to show. */
export function Welcome(): ReactNode {
  const { hasScanned, lookedIn } = useStatus()
  const progress = useProgress()
  const tilde = useTilde()
  if (!hasScanned) {
    return (
      <div className="empty welcome">
        <Loading>Looking for sessions and handoffs…</Loading>
        {progress && <ProgressBar progress={progress} />}
      </div>
    )
  }
  return (
    <div className="empty welcome">
      <img src={icon} alt="" width={64} height={64} />
      <h1>No sessions or handoffs yet</h1>
      <p>
        Start a session with your coding agent, and it appears here by itself. You can also drop a
        handoff file on this window.
      </p>
      <div className="row">
        <CommandButton id="project.add" />
        <CommandButton id="demo" variant="primary" />
      </div>
      <h2 className="group-label">Baton is watching</h2>
      <ul>
        {lookedIn.map((path) => (
          <li key={path}>
            <PathText path={tilde(path)} />
          </li>
        ))}
      </ul>
    </div>
  )
}
