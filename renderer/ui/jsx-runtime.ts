/**
 * All JSX of the page compiles to these calls (see `vite.config.ts`). React keeps markup in a text
 * harmless. This does the same for escape codes and direction overrides, in every element's
 * children and title. A component that returns a bare string has to call `printable` itself.
 */
import type { ElementType, Key, ReactElement } from 'react'
import * as react from 'react/jsx-runtime'
import { printable } from '../../shared/format/printable'

type Props = Record<string, unknown>

function drawn(value: unknown): unknown {
  if (typeof value === 'string') return printable(value)
  return Array.isArray(value) ? value.map(drawn) : value
}

/** Only what is drawn changes. A component's props and a field's value stay exact. */
function drawnProps(type: ElementType, props: Props): Props {
  if (type === Fragment) return { children: drawn(props['children']) }
  if (typeof type !== 'string') return props
  return { ...props, children: drawn(props['children']), title: drawn(props['title']) }
}

export const Fragment = react.Fragment

export const jsx = (type: ElementType, props: Props, key?: Key): ReactElement =>
  react.jsx(type, drawnProps(type, props), key)

export const jsxs = (type: ElementType, props: Props, key?: Key): ReactElement =>
  react.jsxs(type, drawnProps(type, props), key)

/** What `npm run dev` compiles to. */
export const jsxDEV = (type: ElementType, props: Props, key: Key, isFixed: boolean): ReactElement =>
  (isFixed ? jsxs : jsx)(type, props, key)
