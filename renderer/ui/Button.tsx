import type { ComponentProps, ReactNode } from 'react'

export interface ButtonProps extends ComponentProps<'button'> {
  /** `icon` and `quiet` hold only an icon, and take their name from `title`. */
  variant?: 'plain' | 'primary' | 'danger' | 'link' | 'icon' | 'quiet'
}

export function Button({ variant = 'plain', className = '', ...props }: ButtonProps): ReactNode {
  const isIcon = variant === 'icon' || variant === 'quiet'
  return (
    <button
      type="button"
      aria-label={isIcon ? props.title : undefined}
      className={`${variant === 'link' ? '' : 'button'} ${variant} ${className}`}
      {...props}
    />
  )
}
