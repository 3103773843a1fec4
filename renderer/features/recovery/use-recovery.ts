import { useState } from 'react'
import type { SessionId } from '../../../shared/models/basics'
import type { PromptPart } from '../../../shared/models/prompt'
import type { DraftItem, Recovery } from '../../../shared/models/recovery'
import { call } from '../../api/bridge'
import { type Query, setAnswer, useQuery } from '../../api/use-query'
import { attempt } from '../../domain/attempt'
import { saveNow, saveSoon } from '../../domain/saving'
import { announce } from '../../stores/toast'

export interface Ticks {
  isTicked: (item: DraftItem) => boolean
  tick: (item: DraftItem, isTicked: boolean) => void
  setRule: (text: string, isRule: boolean) => void
}

export interface RecoveryDraft extends Ticks {
  query: Query<Recovery>
  /** The text in the editor, while it may be ahead of the service's. */
  typed: string | null
  type: (text: string) => void
  /** Saves what was typed, and lets the service's text show again. */
  stopTyping: () => void
  reset: (prompt: string) => void
}

/** With the parts that it was typed over, which the service may have renewed since. */
interface Typed {
  text: string
  parts: PromptPart[] | undefined
}

/** A session's recovery, and the user's changes to it. Each shows at once, and saves itself. */
export function useRecovery(id: SessionId): RecoveryDraft {
  const query = useQuery('recovery.get', { id })
  const [typed, setTyped] = useState<Typed | null>(null)
  const [pendingTicks, setPendingTicks] = useState<{ id: string; isTicked: boolean }[]>([])

  const show = (recovery: Recovery): void => setAnswer('recovery.get', { id }, recovery)
  const saveText = (edited: Typed | null) => () =>
    call('recovery.editText', { id, text: null, ...edited }).then(show)
  const { parts } = typed ?? query.data ?? {}

  return {
    query,
    typed: typed?.text ?? null,
    isTicked: (item) =>
      pendingTicks.findLast((tick) => tick.id === item.id)?.isTicked ?? item.state !== 'unticked',
    tick(item, isTicked) {
      const pending = { id: item.id, isTicked }
      setPendingTicks((ticks) => [...ticks, pending])
      attempt(() =>
        saveNow(() => call('recovery.tick', { id, item: item.id, isTicked }).then(show)).finally(
          () => setPendingTicks((ticks) => ticks.filter((tick) => tick !== pending)),
        ),
      )
    },
    setRule(text, isRule) {
      const save = (wanted: boolean): Promise<unknown> =>
        saveNow(() => call('recovery.setRule', { id, text, isRule: wanted }).then(show))
      attempt(async () => {
        await save(isRule)
        announce(
          isRule
            ? "Now a rule in all of this project's prompts"
            : 'No longer a rule of this project',
          () => save(!isRule),
        )
      })
    },
    type(text) {
      setTyped({ text, parts })
      saveSoon(saveText({ text, parts }))
    },
    stopTyping() {
      if (typed === null) return
      // Text that could not be saved stays on screen.
      attempt(async () => {
        await saveNow(saveText(typed))
        setTyped((latest) => (latest === typed ? null : latest))
      })
    },
    reset(prompt) {
      attempt(async () => {
        await saveNow(saveText(null))
        setTyped(null)
        announce('Your changes to the text are gone', () =>
          saveNow(saveText({ text: prompt, parts })),
        )
      })
    },
  }
}
