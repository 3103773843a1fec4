import type { KeyboardEvent, ReactNode } from 'react'
import type { Session } from '../../../shared/models/session'
import { attempt } from '../../domain/attempt'
import { sessionTitle } from '../../domain/entries'
import { focusPane } from '../../domain/focus'
import { rename, useRenaming } from './renaming'

const MAX_TITLE_CHARS = 200

/** Stands in the title's place. Enter or leaving it saves, and Escape does not. */
export function TitleField({ session }: { session: Session }): ReactNode {
  const shown = sessionTitle(session)

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    if (event.nativeEvent.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return
    event.preventDefault()
    const field = event.currentTarget
    if (event.key === 'Escape') field.value = shown
    field.blur()
    focusPane('detail')
  }

  function save(title: string): void {
    useRenaming.setState({ id: null })
    if (title !== shown.trim()) attempt(() => rename(session, title))
  }

  return (
    <input
      className="title-field"
      dir="auto"
      aria-label="Title"
      placeholder="Leave empty for its own title"
      maxLength={MAX_TITLE_CHARS}
      defaultValue={shown}
      autoFocus
      onFocus={(event) => event.target.select()}
      onBlur={(event) => save(event.target.value.trim())}
      onKeyDown={onKeyDown}
    />
  )
}
