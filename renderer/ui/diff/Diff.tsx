import type { ReactNode } from 'react'
import { Code } from '../text/Code'
import './diff.css'
import type { DiffLine, Hunk } from './hunks'

const MAX_HIGHLIGHT_LINES = 600
const TAGS = { '+': 'ins', '-': 'del', ' ': 'div' } as const

interface DiffProps {
  label: string
  /** Shown above the lines, such as the file's path. */
  caption?: ReactNode
  hunks: Hunk[]
  language: string | null
}

/** Null for a diff so long that colouring it would hold up the window. */
export function affordableLanguage(
  hunks: { lines: unknown[] }[],
  language: string | null,
): string | null {
  const lineCount = hunks.reduce((sum, hunk) => sum + hunk.lines.length, 0)
  return lineCount > MAX_HIGHLIGHT_LINES ? null : language
}

/** A unified diff. */
export function Diff({ label, caption, hunks, language }: DiffProps): ReactNode {
  const colouredAs = affordableLanguage(hunks, language)
  return (
    <figure className="diff mono" aria-label={label}>
      {caption && <figcaption className="row dim">{caption}</figcaption>}
      {hunks.map((hunk, hunkIndex) => (
        <div key={hunkIndex}>
          {hunk.startLine > 1 && <div className="diff-gap dim">Line {hunk.startLine}</div>}
          {hunk.lines.map((line, index) => (
            <Line key={index} line={line} language={colouredAs} />
          ))}
        </div>
      ))}
    </figure>
  )
}

export function Line({ line, language }: { line: DiffLine; language: string | null }): ReactNode {
  const Tag = TAGS[line.sign]
  return (
    <Tag className="diff-line" data-sign={line.sign}>
      <span>
        <Code code={line.text} language={language} />
      </span>
    </Tag>
  )
}
