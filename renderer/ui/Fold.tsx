import { ChevronRight } from 'lucide-react'
import { type ReactNode, useState } from 'react'

interface FoldProps {
  head: ReactNode
  startsOpen?: boolean
  /** Drawn only while open, so a closed fold loads nothing. */
  children: ReactNode
}

export function Fold({ head, startsOpen = false, children }: FoldProps): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen)
  return (
    <div>
      <button
        type="button"
        className="fold-head"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        <ChevronRight className="chevron" />
        {head}
      </button>
      {isOpen && <div className="fold-body">{children}</div>}
    </div>
  )
}
