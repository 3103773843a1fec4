import { type ComponentProps, type ReactNode, useLayoutEffect, useRef } from 'react'

interface ModalProps extends Pick<ComponentProps<'dialog'>, 'className' | 'children' | 'role'> {
  label: string
  onClose: () => void
}

/** Open while mounted. The browser traps focus inside, and gives it back on closing. */
export function Modal({ label, onClose, ...props }: ModalProps): ReactNode {
  const ref = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => {
    const dialog = ref.current
    dialog?.showModal()
    return () => dialog?.close()
  }, [])
  return (
    <dialog
      ref={ref}
      aria-label={label}
      onCancel={onClose}
      onMouseDown={(event) => {
        if (event.target === event.currentTarget) onClose()
      }}
      {...props}
    />
  )
}
