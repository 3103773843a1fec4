import { create } from 'zustand'

export interface Question {
  title: string
  paragraphs: string[]
  /** The button, which names the act. */
  act: string
  /** `loss` confirms something irreversible; `path` asks for a typed path. */
  kind: 'loss' | 'path'
  /** The dialog stays open, and shows the cause, if this fails. */
  run: (path: string) => void | Promise<void>
}

export const useQuestion = create<{ question: Question | null }>()(() => ({ question: null }))

export const ask = (question: Question): void => useQuestion.setState({ question })
export const closeQuestion = (): void => useQuestion.setState({ question: null })
