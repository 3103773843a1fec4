import { memo, type ReactNode } from 'react'
import { onDemand } from '../on-demand'
import { Marked } from './Marked'
import './text.css'

/** Beyond this, highlighting would hold up the window. */
const MAX_HIGHLIGHT_CHARS = 30_000

interface CodeProps {
  code: string
  language: string | null
}

const Highlighted = onDemand(
  async () => (await import('./Highlighted')).Highlighted,
  ({ code }) => <Marked text={code} />,
)

/** Code that shows at once, and takes its colours when the grammars have loaded. */
export const Code = memo(function Code({ code, language }: CodeProps): ReactNode {
  if (language === null || code.length > MAX_HIGHLIGHT_CHARS) return <Marked text={code} />
  return <Highlighted code={code} language={language} />
})

export function CodeBlock({ code, language }: CodeProps): ReactNode {
  return (
    <pre className="code-block">
      <Code code={code} language={language} />
    </pre>
  )
}
