import { createContext, type ReactNode, use } from 'react'
import type { SessionId } from '../../../shared/models/basics'
import { setFold, useReading } from '../../stores/reading'
import type { FoldState } from '../../ui/Fold'

/** Whose conversation the items below belong to. */
export interface Owner {
  id: SessionId
  subagent: string | null
  /** The agent's name, as it stands over its replies. */
  speaker: string
  /** Paths inside this folder are shown from there on. */
  folder: string | null
  /** Draws a subagent's conversation. Passed down, since items and conversations nest. */
  Nested: (props: { subagent: string }) => ReactNode
}

export const OwnerContext = createContext<Owner | null>(null)

export function useOwner(): Owner {
  const owner = use(OwnerContext)
  if (!owner) throw new Error('An item is drawn outside a conversation.')
  return owner
}

/** A fold that is part of the reading place. */
export function useFold(key: string, isOpenUnasked: boolean): FoldState {
  const { id } = useOwner()
  const isOpen = useReading(id, ({ folds }) => folds[key]) ?? isOpenUnasked
  return { isOpen, onToggle: (next) => setFold(id, key, next) }
}
