import { createContext, type ReactNode, use } from 'react'
import type { SessionId } from '../../../shared/models/basics'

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
