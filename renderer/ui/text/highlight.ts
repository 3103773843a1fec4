import { toJsxRuntime } from 'hast-util-to-jsx-runtime'
import { common, createLowlight } from 'lowlight'
import type { ReactNode } from 'react'
import { Fragment, jsx, jsxs } from 'react/jsx-runtime'
import { printable } from '../../../shared/format/printable'
import { marking, wrapSpans } from './spans'

const lowlight = createLowlight(common)

/** Null for a language without a grammar. File endings work as names. */
export function highlight(code: string, language: string, terms: readonly string[]): ReactNode {
  if (!lowlight.registered(language)) return null
  const tree = lowlight.highlight(language, printable(code))
  if (terms.length > 0) wrapSpans(tree, marking(terms))
  return toJsxRuntime(tree, { Fragment, jsx, jsxs }) as ReactNode
}
