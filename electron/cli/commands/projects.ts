import type { Command } from 'commander'
import { hasWaitedLong } from '../../../shared/format/session'
import { formatAge } from '../../../shared/format/time'
import type { Project, Thread } from '../../../shared/models/project'
import { colours } from '../output/colours'
import { nextStepOf } from '../output/labels'
import { table } from '../output/table'
import { actOnCore, type Run } from '../run'

export function define(command: Command): void {
  command.description('list projects, most active first, each with its next step')
  actOnCore(command, async (run) => {
    await run.refresh('all')
    const projects = await run.call('projects.list', { tasks: 'all' })
    await run.answer(projects, () =>
      projects.length > 0
        ? projectTable(run, projects)
        : ['No projects yet. `baton scan` says where Baton looks; `baton add DIR` adds a folder.'],
    )
  })
}

/** A row for each worktree that is active. */
function projectTable(run: Run, projects: Project[]): Promise<string[]> {
  const rows = projects.flatMap((project) =>
    project.threads.map((thread) => ({ project, ...thread })),
  )
  return table(rows, [
    {
      title: 'PROJECT',
      text: ({ project: { label, isPinned, isMissing } }) =>
        `${label}${isPinned ? ' (pinned)' : ''}${isMissing ? ' (missing)' : ''}`,
      paint: ({ project }) => (project.isHot ? colours.bold : colours.dim),
      isElastic: true,
      isPath: true,
    },
    { title: 'BRANCH', text: ({ branch }) => branch, isElastic: true, minScreenWidth: 70 },
    {
      title: 'ACTIVE',
      text: (thread) => activity(thread, run.now()),
      paint: ({ liveState }) =>
        liveState === 'waiting' ? colours.cyan : liveState ? colours.green : colours.dim,
    },
    {
      title: 'FOLDER',
      text: ({ worktree }) => run.tilde(worktree),
      paint: () => colours.dim,
      isElastic: true,
      isPath: true,
      minScreenWidth: 110,
    },
    { title: 'NEXT STEP', text: nextStepOf, isElastic: true },
  ])
}

function activity(thread: Thread, nowMs: number): string | null {
  const { liveState, waitingSince, lastActiveAt } = thread
  if (waitingSince && hasWaitedLong(thread, nowMs))
    return `waiting ${formatAge(waitingSince, nowMs)}`
  return liveState ?? (lastActiveAt && formatAge(lastActiveAt, nowMs))
}
