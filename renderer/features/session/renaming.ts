import { create } from 'zustand'
import type { SessionId } from '../../../shared/models/basics'
import type { Session } from '../../../shared/models/session'
import { call } from '../../api/bridge'
import { announce } from '../../stores/toast'

/** The session whose title is a field just now. */
export const useRenaming = create<{ id: SessionId | null }>()(() => ({ id: null }))

/** An empty title gives the session back the one that it had by itself. */
export async function rename({ id, title: before }: Session, title: string): Promise<void> {
  await call('sessions.rename', { id, title })
  announce(title === '' ? 'It has its own title again' : 'Renamed', async () => {
    // The old title is set only if it was the user's too, so that the agent's own can still change.
    await call('sessions.rename', { id, title: null })
    const { session } = await call('sessions.get', { id })
    if (session.title !== before) await call('sessions.rename', { id, title: before })
  })
}
