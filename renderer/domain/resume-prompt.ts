import { create } from 'zustand'
import type { ResumeTarget } from '../../shared/contract/prompts'
import { formatCount, formatNumber } from '../../shared/format/amount'
import type { ResumePrompt } from '../../shared/models/prompt'
import { call, copyText } from '../api/bridge'
import type { Selection } from '../stores/navigation'
import { announce } from '../stores/toast'
import { allSaved } from './saving'

const CONFIRM_MS = 2000

/** The target whose prompt was copied a moment ago. */
const useCopied = create<{ target: ResumeTarget | null }>()(() => ({ target: null }))

export const useIsJustCopied = (target: ResumeTarget): boolean =>
  useCopied((state) => JSON.stringify(state.target) === JSON.stringify(target))

export function targetOf(selection: Selection): ResumeTarget {
  switch (selection.kind) {
    case 'session':
      return { session: selection.id }
    case 'handoff':
      return { handoff: selection.id }
    case 'commits':
      return { folder: selection.project }
  }
}

export function describePrompt({ tokens, budget, secretsHidden }: ResumePrompt): string {
  const size = `about ${formatNumber(tokens)} of ${formatCount(budget, 'token')}`
  return secretsHidden > 0 ? `${size} · ${formatCount(secretsHidden, 'secret')} hidden` : size
}

/** A session's prompt is the composer's, with the user's ticks and text. */
async function promptFor(target: ResumeTarget): Promise<ResumePrompt> {
  if (!('session' in target)) return call('prompts.resume', { target })
  await allSaved()
  return call('recovery.get', { id: target.session })
}

export async function copyComposed(composing: Promise<ResumePrompt>): Promise<void> {
  await copyText(composing.then(({ prompt }) => prompt))
  announce(`Resume prompt copied · ${describePrompt(await composing)}`)
}

export async function copyResumePrompt(target: ResumeTarget): Promise<void> {
  await copyComposed(promptFor(target))
  const copied = { target: { ...target } }
  useCopied.setState(copied)
  setTimeout(() => {
    if (useCopied.getState().target === copied.target) useCopied.setState({ target: null })
  }, CONFIRM_MS)
}
