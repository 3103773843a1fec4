import { type ComponentProps, type ReactNode, useEffect, useRef } from 'react'

interface NavItemProps extends ComponentProps<'button'> {
  icon?: ReactNode
  label: string
  isCurrent: boolean
  /** Tab stops at one item of the sidebar, the current one by default. Arrows reach the rest. */
  isTabStop?: boolean
}

/** A row of the sidebar. Its children stand at the right: a count, an age or a status. */
export function NavItem(props: NavItemProps): ReactNode {
  const { icon, label, isCurrent, isTabStop = isCurrent, children, ...rest } = props
  const button = useRef<HTMLButtonElement>(null)
  useEffect(() => {
    if (isCurrent) button.current?.scrollIntoView({ block: 'nearest' })
  }, [isCurrent])
  return (
    <button
      ref={button}
      type="button"
      className="nav-item row"
      data-stop
      aria-current={isCurrent}
      tabIndex={isTabStop ? 0 : -1}
      {...rest}
    >
      {icon}
      <span className="grow clip">{label}</span> {children}
    </button>
  )
}
