import type { ComponentProps, ReactNode } from 'react'

type FormProps = Omit<ComponentProps<'form'>, 'onSubmit'> & { submit: () => unknown }

/** A form that is sent by script, and so never leaves the page. */
export function Form({ submit, ...props }: FormProps): ReactNode {
  return (
    <form
      {...props}
      onSubmit={(event) => {
        event.preventDefault()
        submit()
      }}
    />
  )
}
