import { type Exits, NOBODY, type Row } from './owners'

export const projectExits: Exits<'projects'> = {
  'projects.list': {
    rows: (projects) =>
      projects.flatMap((project): Row[] => [
        [project, { project: project.path }],
        ...project.threads.map((thread): Row => [thread, { folder: thread.worktree }]),
      ]),
  },
  'projects.now': {
    rows: ({ rows }) =>
      rows.map((row): Row => [
        row,
        { session: row.session?.id, handoff: row.handoff?.id, folder: row.worktree },
      ]),
  },
  'projects.workingState': NOBODY,
  'projects.add': NOBODY,
  'projects.pin': NOBODY,
  'projects.forget': NOBODY,
}
