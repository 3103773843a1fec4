import { type Exits, handoffRow, NOBODY, type Row, sessionRow } from './owners'

export const timelineExits: Exits<'timeline' | 'commits'> = {
  'timeline.page': {
    rows: ({ entries }) =>
      entries.map((entry): Row => {
        if (entry.kind === 'commit') return [entry, { project: entry.commit.project }]
        return entry.kind === 'session' ? sessionRow(entry.session) : handoffRow(entry.handoff)
      }),
  },
  'timeline.activity': NOBODY,
  'commits.get': { whose: ({ project }) => ({ project }) },
}
