import type { ReactNode } from 'react'
import { catchFocus } from '../../domain/focus'
import './recovery.css'

/** What goes in on the left, and the text that comes out on the right. */
export function Composer({ input, output }: { input: ReactNode; output: ReactNode }): ReactNode {
  return (
    <div ref={catchFocus} className="composer">
      <div className="stack">{input}</div>
      <div className="composer-output">{output}</div>
    </div>
  )
}
