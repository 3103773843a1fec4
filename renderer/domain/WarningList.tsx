import type { ReactNode } from 'react'
import { groupBy } from '../../shared/group-by'
import type { Warning } from '../../shared/models/basics'
import { PathText } from '../ui/PathText'
import { useTilde } from './status'

/** Warnings under the file that they are about. */
export function WarningList({ warnings }: { warnings: Warning[] }): ReactNode {
  const tilde = useTilde()
  return (
    <ul className="ruled">
      {[...groupBy(warnings, ({ path }) => path)].map(([path, own]) => (
        <li key={path}>
          {[...new Set(own.map(({ message }) => message))].map((message) => (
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
