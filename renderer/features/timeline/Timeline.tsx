import { type ReactNode, useMemo } from 'react'
import { formatCount } from '../../../shared/format/amount'
import type { Project } from '../../../shared/models/project'
import { useQuery } from '../../api/use-query'
import { CommandMenu } from '../../domain/CommandButton'
import { useProject, useProjectLabel, useStatus, useTilde } from '../../domain/status'
import { useNavigation } from '../../stores/navigation'
import { Facts } from '../../ui/Facts'
import { Loaded } from '../../ui/states'
import { useSteady } from '../../ui/use-steady'
import { ActivityChart } from './ActivityChart'
import { EntryList } from './EntryList'
import { findSelected, toRows } from './rows'
import './timeline.css'
import { useStretch } from './use-stretch'

export function Timeline(): ReactNode {
  const { project: path, selection, jump } = useNavigation()
  const project = useProject(path)
  const labelOf = useProjectLabel()
  const query = useStretch()
  const [steady, steadying] = useSteady(query.data)
  const stretch = steady?.visit === query.data?.visit ? steady : query.data
  const rows = useMemo(() => toRows(stretch?.entries ?? []), [stretch])
  const selected = findSelected(rows, selection, jump)

  return (
    <section className="timeline pane" aria-label="Activity" data-pane="timeline">
      <header>
        <div className="row">
          <h2 className="grow clip">{labelOf(path) ?? 'All activity'}</h2>
          <CommandMenu menu="project" />
        </div>
        <p className="detail clip">
          {path === null && <Totals />}
          {project && <ProjectFacts key={project.path} project={project} />}
        </p>
        <ActivityChart project={path} selectedAt={selected?.at ?? null} />
      </header>
      <div className="timeline-body" {...steadying}>
        <Loaded query={{ ...query, data: stretch }} isPane>
          {(loaded) => (
            <EntryList stretch={loaded} rows={rows} selected={selected} extend={query.extend} />
          )}
        </Loaded>
      </div>
    </section>
  )
}

function Totals(): ReactNode {
  const { projects, handoffs } = useStatus()
  return <Facts of={[formatCount(projects, 'project'), formatCount(handoffs, 'handoff')]} />
}

function ProjectFacts({ project }: { project: Project }): ReactNode {
  const tilde = useTilde()
  const worktree = project.threads[0]?.worktree ?? project.path
  const state = useQuery('projects.workingState', project.isMissing ? null : { worktree }).data
  if (project.isMissing) {
    return (
      <span title={project.path}>
        <span className="warn">Folder missing</span> · {tilde(project.path)}
      </span>
    )
  }
  const uncommitted = state?.uncommittedFiles ?? 0
  const facts = [
    state?.branch ?? project.branch,
    uncommitted > 0 && formatCount(uncommitted, 'uncommitted file'),
    project.threads.length > 1 && formatCount(project.threads.length, 'worktree'),
    state?.note?.replace(worktree, 'This folder'),
  ]
  const text = facts.filter(Boolean).join(' · ')
  return <span title={text}>{text}</span>
}
