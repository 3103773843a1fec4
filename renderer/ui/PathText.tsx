import type { ReactNode } from 'react'
import { baseName } from '../../shared/format/path'
import { Marked } from './text/Marked'

/** A path that shortens in the middle, so that its file name stays. */
export function PathText({ path }: { path: string }): ReactNode {
  const cut = path.lastIndexOf(baseName(path)) - 1
  const parts = cut > 2 ? [path.slice(0, cut), path.slice(cut)] : [path]
  return (
    <span className="path mono" title={path}>
      {parts.map((part, index) => (
        <span key={index} className="clip">
          <Marked text={part} />
        </span>
      ))}
    </span>
  )
}
