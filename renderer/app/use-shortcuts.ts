import { useEffect, useEffectEvent } from 'react'
import { attempt } from '../domain/attempt'
import { focusPane } from '../domain/focus'
import type { Command } from '../stores/commands'
import { useNavigation } from '../stores/navigation'
import { closePage } from '../stores/pane'
import { useQuestion } from '../stores/question'
import { dismissToast, useToast } from '../stores/toast'
import { IS_MAC } from '../ui/keys'
import { isShortcut } from '../ui/shortcut'

const TEXT_FIELDS = 'input:not([type=checkbox], [type=radio]), textarea, select'
/** The shortcuts that also work in a text field. */
const NOT_TYPED = /^mod\+|\bf\d$/

export function useShortcuts(commands: Command[]): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || event.isComposing) return
    if (document.querySelector('dialog[open]')) return
    if (event.key === 'Escape') return stepBack()
    const isTyping = event.target instanceof Element && event.target.matches(TEXT_FIELDS)
    const applies = (shortcut: string): boolean =>
      (!isTyping || NOT_TYPED.test(shortcut)) && isShortcut(shortcut, event, IS_MAC)
    const command = commands.find(({ keys }) => keys?.some(applies))
    if (!command) return
    event.preventDefault()
    attempt(command.run)
  })

  const onKeyDownFirst = useEffectEvent((event: KeyboardEvent) => {
    const command = commands.find(
      ({ keys, isEverywhere }) =>
        isEverywhere && keys?.some((key) => isShortcut(key, event, IS_MAC)),
    )
    if (!command || useQuestion.getState().question) return
    event.preventDefault()
    event.stopPropagation()
    attempt(command.run)
  })

  useEffect(() => {
    window.addEventListener('keydown', onKeyDownFirst, true)
    window.addEventListener('keydown', onKeyDown)
    return () => {
      window.removeEventListener('keydown', onKeyDownFirst, true)
      window.removeEventListener('keydown', onKeyDown)
    }
  }, [])
}

function stepBack(): void {
  const { page } = useNavigation.getState()
  if (useToast.getState().toast?.tone === 'bad') dismissToast()
  else if (page !== 'activity' && page !== 'now' && !isInResultDetail()) closePage()
  else focusPane('timeline')
}

const isInResultDetail = (): boolean =>
  useNavigation.getState().page === 'search' &&
  !!document.activeElement?.closest('[data-pane=detail]')
