import type { Input, Output } from '../../../shared/contract'
import type { Session } from '../../../shared/models/session'
import { call } from '../../api/bridge'
import { type Loader, type Query, useLoader } from '../../api/use-query'
import { useReadings } from '../../stores/reading'

export type Found = Output<'search.inSession'>

// It reads the whole transcript, so only a change of this very session asks again.
const FOUND: Loader<Input<'search.inSession'> & Pick<Session, 'endedAt'>, Found> = {
  name: 'search.inSession',
  subjects: [],
  load: ({ id, text, isQuery }) => call('search.inSession', { id, text, isQuery }),
}

/** The matches of what the session's find bar holds. */
export function useFound(session: Session | undefined): Query<Found> {
  const find = useReadings((readings) => session && readings[session.id]?.find)
  return useLoader(
    FOUND,
    session && find && find.text.trim() !== ''
      ? { id: session.id, text: find.text, isQuery: find.by === 'search', endedAt: session.endedAt }
      : null,
  )
}
