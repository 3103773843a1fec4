import { formatCount } from '../../../shared/format/amount'
import { baseName } from '../../../shared/format/path'
import type { Project } from '../../../shared/models/project'
import { call } from '../../api/bridge'
import { addFolder } from '../../domain/folders'
import { copyResumePrompt } from '../../domain/resume-prompt'
import { useProject } from '../../domain/status'
import type { Command } from '../../stores/commands'
import { forgetHistory } from '../../stores/history'
import { select, showPage, showProject, useNavigation } from '../../stores/navigation'
import { ask } from '../../stores/question'
import { announce } from '../../stores/toast'

const ALWAYS: Command[] = [
  {
    id: 'now',
    title: 'Show Now: where you were in every project',
    keys: ['w'],
    run: () => showPage('now'),
  },
  { id: 'project.all', title: 'Show all activity', keys: ['a'], run: () => showProject(null) },
  { id: 'project.add', title: 'Add a project folder…', run: addFolder },
]

const NEW_HANDOFF: Command = {
  id: 'project.handoff',
  title: 'New handoff',
  keys: ['n'],
  menu: 'project',
  run: () => showPage('new-handoff'),
}

export function useProjectCommands(): Command[] {
  const path = useNavigation(({ page, project }) => (page === 'activity' ? project : null))
  const project = useProject(path)
  if (!project) return ALWAYS
  return [
    ...resumeCommands(project),
    ...(project.isMissing ? [] : [NEW_HANDOFF]),
    {
      id: 'project.pin',
      title: project.isPinned ? 'Unpin project' : 'Pin project',
      keys: ['p'],
      menu: 'project',
      run: () => pin(project, !project.isPinned),
    },
    {
      id: 'project.forget',
      title: 'Forget project…',
      menu: 'project',
      isDestructive: true,
      run: () => askToForget(project),
    },
    ...ALWAYS,
  ]
}

/** One for each worktree that is active. */
function resumeCommands({ threads, label }: Project): Command[] {
  return threads.map(({ worktree, branch }, index) => ({
    id: `project.resume ${worktree}`,
    title: `Copy resume prompt for ${threads.length > 1 ? (branch ?? baseName(worktree)) : label}`,
    keys: index === 0 ? ['shift+c'] : undefined,
    menu: 'project',
    run: () => copyResumePrompt({ folder: worktree }),
  }))
}

async function pin(project: Project, isPinned: boolean): Promise<void> {
  await call('projects.pin', { path: project.path, isPinned })
  announce(`${isPinned ? 'Pinned' : 'Unpinned'} ${project.label}`, () => pin(project, !isPinned))
}

async function askToForget({ path, label, sessionCount, handoffCount }: Project): Promise<void> {
  const team = (await call('teams.list', {})).find(({ workspace }) => workspace === path)
  const content = `${formatCount(sessionCount, 'session')} and ${formatCount(handoffCount, 'handoff')}`
  ask({
    kind: 'loss',
    title: `Forget ${label}?`,
    paragraphs: [
      `Baton removes ${content} from its index and archive, and stops reading this project. Deleted sessions and earlier versions that only Baton kept are lost for good.`,
      ...(team
        ? [
            `You also leave the team ${team.name}. What you marked as read or done, your notes and your consents are erased, and handoffs that are still unsent are not sent.`,
          ]
        : []),
      'The project’s folder and the agent’s own transcripts remain.',
    ],
    act: team ? 'Forget and leave team' : 'Forget project',
    async run() {
      await call('projects.forget', { path })
      showProject(null)
      select(null)
      forgetHistory()
      announce(`Forgot ${label}. It is listed under excluded projects in Settings.`)
    },
  })
}
