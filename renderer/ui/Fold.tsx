import { ChevronRight } from 'lucide-react'
import { type ReactNode, useState } from 'react'

export interface FoldState {
  isOpen: boolean
  onToggle: (isOpen: boolean) => void
}

interface FoldProps {
  head: ReactNode
  startsOpen?: boolean
  /** For a fold whose state is kept elsewhere. */
  state?: FoldState
  /** Drawn only while open, so a closed fold loads nothing. */
  children: ReactNode
}

export function Fold({ head, startsOpen = false, state, children }: FoldProps): ReactNode {
  const [isOwnOpen, setOwnOpen] = useState(startsOpen)
  const { isOpen, onToggle } = state ?? { isOpen: isOwnOpen, onToggle: setOwnOpen }
  return (
    <div>
      <button
        type="button"
        className="fold-head"
        aria-expanded={isOpen}
        onClick={() => onToggle(!isOpen)}
      >
        <ChevronRight className="chevron" />
        {head}
      </button>
      {isOpen && <div className="fold-body">{children}</div>}
    </div>
  )
}
