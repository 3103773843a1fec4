import { Fragment, type ReactNode } from 'react'

/** Short facts on one line, with a dot between them. Those that are missing are left out. */
export function Facts({ of }: { of: ReactNode[] }): ReactNode {
  return of.filter(Boolean).map((fact, index) => (
    <Fragment key={index}>
      {index > 0 && ' · '}
      {/* A name in Arabic or Hebrew would otherwise pull the next number to its other side. */}
      <bdi>{fact}</bdi>
    </Fragment>
  ))
}
