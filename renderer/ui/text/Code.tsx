import { lazy, memo, type ReactNode, Suspense, use } from 'react'
import { Marked, TermsContext } from './Marked'
import './text.css'

/** Beyond this, highlighting would hold up the window. */
const MAX_HIGHLIGHT_CHARS = 30_000

interface CodeProps {
  code: string
  language: string | null
}

const Highlighted = lazy(async () => {
  const { highlight } = await import('./highlight')
  function Coloured({ code, language }: { code: string; language: string }): ReactNode {
    return highlight(code, language, use(TermsContext)) ?? <Marked text={code} />
  }
  return { default: Coloured }
})

/** Code that shows at once, and takes its colours when the grammars have loaded. */
export const Code = memo(function Code({ code, language }: CodeProps): ReactNode {
  const plain = <Marked text={code} />
  if (language === null || code.length > MAX_HIGHLIGHT_CHARS) return plain
  return (
    <Suspense fallback={plain}>
      <Highlighted code={code} language={language} />
    </Suspense>
  )
})

export function CodeBlock({ code, language }: CodeProps): ReactNode {
  return (
    <pre className="code-block">
      <Code code={code} language={language} />
    </pre>
  )
}
