import { toJsxRuntime } from 'hast-util-to-jsx-runtime'
import { common, createLowlight } from 'lowlight'
import { type ReactNode, use } from 'react'
import { Fragment, jsx, jsxs } from 'react/jsx-runtime'
import { printable } from '../../../shared/format/printable'
import { Marked, TermsContext } from './Marked'
import { markTerms } from './spans'

const lowlight = createLowlight(common)

/** Code in a language without a grammar stays plain. File endings work as names. */
export function Highlighted({ code, language }: { code: string; language: string }): ReactNode {
  const terms = use(TermsContext)
  if (!lowlight.registered(language)) return <Marked text={code} />
  const tree = lowlight.highlight(language, printable(code))
  markTerms(tree, terms)
  return toJsxRuntime(tree, { Fragment, jsx, jsxs }) as ReactNode
}
