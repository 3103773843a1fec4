import { formatMoment } from '../../../shared/format/time'
import type { Session } from '../../../shared/models/session'
import { colours } from './colours'
import { endingColour, projectName } from './labels'
import { table } from './table'

const SOURCE_MARKS: Record<Session['source'], string> = {
  transcript: '',
  archive: '(archived) ',
  fragments: '(fragments) ',
  mirror: '(deleted) ',
}

export function sessionTable(sessions: Session[], now: number): Promise<string[]> {
  return table(sessions, [
    { title: 'ID', text: ({ shortId }) => shortId, paint: () => colours.dim },
    {
      title: 'LAST ACTIVE',
      text: ({ endedAt }) => endedAt && formatMoment(endedAt, now),
      minScreenWidth: 70,
    },
    { title: 'PROJECT', text: projectName, isElastic: true },
    {
      title: 'ENDING',
      text: ({ endingLabel, needsRecovery }) => (needsRecovery ? `▲ ${endingLabel}` : endingLabel),
      isElastic: true,
      paint: ({ ending }) => endingColour(ending),
    },
    {
      title: 'TITLE',
      text: ({ source, title }) => SOURCE_MARKS[source] + (title ?? ''),
      isElastic: true,
    },
  ])
}
