import type { ReactNode } from 'react'
import type { Warning } from '../../shared/models/basics'
import { PathText } from '../ui/PathText'
import { useTilde } from './status'

/** Warnings under the file that they are about. */
export function WarningList({ warnings }: { warnings: Warning[] }): ReactNode {
  const tilde = useTilde()
  const messagesByPath = new Map<string, Set<string>>()
  for (const { path, message } of warnings) {
    messagesByPath.set(path, (messagesByPath.get(path) ?? new Set<string>()).add(message))
  }
  return (
    <ul className="ruled">
      {[...messagesByPath].map(([path, messages]) => (
        <li key={path}>
          {[...messages].map((message) => (
            <p key={message} className="plain-text">
              {message}
            </p>
          ))}
          <span className="dim">
            <PathText path={tilde(path)} />
          </span>
        </li>
      ))}
    </ul>
  )
}
