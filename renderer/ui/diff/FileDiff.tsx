import { memo, type ReactNode } from 'react'
import { extensionOf } from '../../../shared/format/path'
import { affordableLanguage, Line } from './Diff'
import { type NumberedLine, numberedLines, sideBySide, type UnifiedHunk } from './rows'

export type DiffLayout = 'unified' | 'split'

interface FileDiffProps {
  path: string
  hunks: UnifiedHunk[]
  layout: DiffLayout
}

/** A file's changes with line numbers, in one column or two. */
export const FileDiff = memo(function FileDiff({ path, hunks, layout }: FileDiffProps): ReactNode {
  const language = affordableLanguage(hunks, extensionOf(path))
  const Rows = layout === 'split' ? SplitRows : UnifiedRows
  return (
    <figure className={`diff mono ${layout}`} aria-label={`Changes to ${path}`}>
      {hunks.map((hunk, index) => (
        <div key={index}>
          {index > 0 && <div className="diff-gap dim">⋯</div>}
          <Rows lines={numberedLines(hunk)} language={language} />
        </div>
      ))}
    </figure>
  )
})

interface RowsProps {
  lines: NumberedLine[]
  language: string | null
}

function UnifiedRows({ lines, language }: RowsProps): ReactNode {
  return lines.map((line, index) => (
    <div key={index} className="diff-row">
      <span className="line-number" data-number={line.oldNumber} />
      <span className="line-number" data-number={line.newNumber} />
      <Line line={line} language={language} />
    </div>
  ))
}

function SplitRows({ lines, language }: RowsProps): ReactNode {
  const cell = (line: NumberedLine | null): ReactNode =>
    line ? <Line line={line} language={language} /> : <span className="absent" />
  return sideBySide(lines).map(({ older, newer }, index) => (
    <div key={index} className="diff-row">
      <span className="line-number" data-number={older?.oldNumber} />
      {cell(older)}
      <span className="line-number" data-number={newer?.newNumber} />
      {cell(newer)}
    </div>
  ))
}
