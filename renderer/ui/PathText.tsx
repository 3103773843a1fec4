import type { ReactNode } from 'react'
import { baseName } from '../../shared/format/path'
import { Marked } from './text/Marked'

/** A path that shortens in the middle, so that its file name stays. */
export function PathText({ path }: { path: string }): ReactNode {
  const cut = Math.max(0, path.lastIndexOf(baseName(path)) - 1)
  return (
    <span className="path mono" title={path}>
      <span className="clip">
        <Marked text={path.slice(0, cut)} />
      </span>
      <span className="clip">
        <Marked text={path.slice(cut)} />
      </span>
    </span>
  )
}
