import { create } from 'zustand'

export interface Toast {
  tone: 'ok' | 'bad'
  text: string
  undo?: () => unknown
}

export const useToast = create<{ toast: Toast | null }>()(() => ({ toast: null }))

export function announce(text: string, undo?: () => unknown): void {
  useToast.setState({ toast: { tone: 'ok', text, undo } })
}

export const complain = (text: string): void => useToast.setState({ toast: { tone: 'bad', text } })
export const dismissToast = (): void => useToast.setState({ toast: null })
