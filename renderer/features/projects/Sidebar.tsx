import { FolderPlus, List, Pin } from 'lucide-react'
import type { KeyboardEvent, ReactNode } from 'react'
import { mostUrgent } from '../../../shared/format/session'
import { formatAge } from '../../../shared/format/time'
import type { Project } from '../../../shared/models/project'
import { useQuery } from '../../api/use-query'
import { CommandButton } from '../../domain/CommandButton'
import { LIVE_MARKS } from '../../domain/entries'
import { focusPane } from '../../domain/focus'
import { NavItem } from '../../domain/NavItem'
import { useInterrupted, useNow, useTilde } from '../../domain/status'
import { showProject, useNavigation } from '../../stores/navigation'
import { openPalette } from '../../stores/palette'
import { showPane } from '../../stores/pane'
import { moveFocus, shortcutLabel } from '../../ui/keys'
import { Failed } from '../../ui/states'
import { StatusMark } from '../../ui/StatusMark'
import { useSteady } from '../../ui/use-steady'
import './sidebar.css'

interface SidebarProps {
  /** The buttons beside Search. */
  history: ReactNode
  /** The `NavItem`s above the projects. */
  views: ReactNode
  footer: ReactNode
}

export function Sidebar({ history, views, footer }: SidebarProps): ReactNode {
  const query = useQuery('projects.list', {})
  const [projects = [], steadying] = useSteady(query.data)
  const hot = projects.filter(({ isHot }) => isHot)
  const earlier = projects.filter(({ isHot }) => !isHot)
  const addFolder = (
    <CommandButton id="project.add" variant="quiet">
      <FolderPlus />
    </CommandButton>
  )
  return (
    <nav className="sidebar" aria-label="Projects" data-pane="sidebar">
      <div className="sidebar-top row">
        <button type="button" className="search-button row grow" onClick={() => openPalette()}>
          <span className="grow">Search</span> <kbd>{shortcutLabel('mod+k')}</kbd>
        </button>
        {history}
      </div>
      <div className="sidebar-items" onKeyDown={onKeyDown}>
        <div className="sidebar-views">{views}</div>
        <div className="sidebar-list" {...steadying}>
          {query.error && <Failed error={query.error} retry={query.retry} />}
          <ProjectGroup label="Hot projects" projects={hot} action={addFolder} />
          <ProjectGroup
            label={hot.length > 0 ? 'Earlier' : 'Projects'}
            projects={earlier}
            action={hot.length === 0 && addFolder}
          />
        </div>
      </div>
      {footer}
    </nav>
  )
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.key === 'ArrowRight') return focusPane('timeline')
  moveFocus(event, '[data-stop]', 'vertical')?.click()
  // Arrows browse the list, so a narrow window stays on it.
  showPane('sidebar')
}

export function AllActivity(): ReactNode {
  const { page, project } = useNavigation()
  const isCurrent = page === 'activity' && project === null
  return (
    <NavItem
      icon={<List className="dim" />}
      label="All activity"
      isCurrent={isCurrent}
      isTabStop={isCurrent || !['now', 'activity', 'recovery'].includes(page)}
      onClick={() => showProject(null)}
    />
  )
}

function ProjectGroup(props: { label: string; projects: Project[]; action: ReactNode }): ReactNode {
  if (props.projects.length === 0) return null
  return (
    <div role="group" aria-label={props.label}>
      <div className="sidebar-heading row">
        <span className="group-label grow">{props.label}</span>
        {props.action}
      </div>
      {props.projects.map((project) => (
        <ProjectItem key={project.path} project={project} />
      ))}
    </div>
  )
}

function ProjectItem({ project }: { project: Project }): ReactNode {
  const tilde = useTilde()
  const isCurrent = useNavigation(
    (state) => state.page === 'activity' && state.project === project.path,
  )
  return (
    <NavItem
      label={project.label}
      title={tilde(project.path) + (project.isMissing ? ' (folder missing)' : '')}
      isCurrent={isCurrent}
      onClick={() => showProject(project.path)}
    >
      {project.isPinned && <Pin className="dim" role="img" aria-label="Pinned" />}
      <span className="detail">
        <ProjectState project={project} />
      </span>
    </NavItem>
  )
}

/** What matters most about a project: sessions to recover, a live one, or else its age. */
function ProjectState({ project }: { project: Project }): ReactNode {
  const now = useNow()
  const isOwn = (session: { project: string | null }): boolean => session.project === project.path
  const interrupted = useInterrupted().data?.filter(isOwn) ?? []
  if (interrupted.length > 0) {
    return (
      <StatusMark shape="triangle" tone="bad">
        {interrupted.length} <span className="unseen">to recover</span>
      </StatusMark>
    )
  }
  const word = mostUrgent(project.threads.map(({ liveState }) => liveState))
  if (!word) return project.lastActiveAt && formatAge(project.lastActiveAt, now)
  return <StatusMark {...LIVE_MARKS[word]}>{word}</StatusMark>
}
