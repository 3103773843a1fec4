import type { ReactNode } from 'react'

/** Content under a small label. */
export function Group({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <section className="stack tight">
      <h2 className="group-label">{label}</h2>
      {children}
    </section>
  )
}
