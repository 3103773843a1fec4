import type { ComponentProps, ReactNode } from 'react'

export interface ButtonProps extends ComponentProps<'button'> {
  /** `icon` and `quiet` hold only an icon, and take their name from `title`. */
  variant?: 'plain' | 'primary' | 'danger' | 'link' | 'icon' | 'quiet'
}

export function Button({
  variant = 'plain',
  className = '',
  onClick,
  ...props
}: ButtonProps): ReactNode {
  const isIcon = variant === 'icon' || variant === 'quiet'
  return (
    <button
      type="button"
      aria-label={isIcon ? props.title : undefined}
      className={`${variant === 'link' ? '' : 'button'} ${variant} ${className}`}
      // A double click acts once. Icons are for steps, such as to the next week, which may come that fast.
      onClick={(event) => (event.detail > 1 && !isIcon ? event.preventDefault() : onClick?.(event))}
      {...props}
    />
  )
}
