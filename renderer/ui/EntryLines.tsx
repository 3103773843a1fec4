import type { ReactNode } from 'react'
import { Facts } from './Facts'
import { Shape, type ShapeName, type Tone } from './StatusMark'

interface EntryLinesProps {
  mark: { shape: ShapeName; tone: Tone }
  title: string
  /** At the right of the title, such as a time. */
  aside: ReactNode
  facts: ReactNode[]
}

/** The two lines inside an element of class `entry`. */
export function EntryLines({ mark, title, aside, facts }: EntryLinesProps): ReactNode {
  return (
    <>
      <Shape shape={mark.shape} tone={mark.tone} />
      <span className="entry-title clip" dir="auto">
        {title}
      </span>
      <span className="detail">{aside}</span>
      <span className="entry-note detail clip">
        <Facts of={facts} />
      </span>
    </>
  )
}
