import { type Exits, NOBODY, type Row } from './owners'

export const projectExits: Exits<'projects'> = {
  'projects.list': {
    rows: (projects) =>
      projects.flatMap((project): Row[] => [
        [project, { project: project.path }],
        ...project.threads.map((thread): Row => [thread, { folder: thread.worktree }]),
      ]),
  },
  'projects.workingState': NOBODY,
  'projects.add': NOBODY,
  'projects.pin': NOBODY,
  'projects.forget': NOBODY,
}
