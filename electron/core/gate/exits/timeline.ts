import { type Exits, handoffRow, NOBODY, type Row, SESSION } from './owners'

export const timelineExits: Exits<'timeline' | 'commits' | 'history'> = {
  'timeline.page': {
    rows: ({ entries }) =>
      entries.map((entry): Row => {
        if (entry.kind === 'commit') return [entry, { project: entry.commit.project }]
        return entry.kind === 'session'
          ? [entry, { session: entry.session.id }]
          : handoffRow(entry.handoff)
      }),
  },
  'timeline.activity': NOBODY,
  'commits.get': { whose: ({ project }) => ({ project }) },
  'history.outline': SESSION,
  'history.why': {
    whose: ({ target }) => ({ project: 'file' in target ? target.file : target.folder }),
    rows: ({ origins }) => origins.map((origin) => [origin, { session: origin.session.id }]),
  },
}
