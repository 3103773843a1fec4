import type { ReactNode } from 'react'
import { LIVE_LOOKBACK, liveWordOf } from '../../../shared/format/session'
import { formatAge } from '../../../shared/format/time'
import type { Project } from '../../../shared/models/project'
import { useQuery } from '../../api/use-query'
import { LIVE_MARKS } from '../../domain/entries'
import { useInterrupted, useNow } from '../../domain/status'
import { StatusMark } from '../../ui/StatusMark'

/** What matters most about a project: sessions to recover, a live one, or else its age. */
export function ProjectState({ project }: { project: Project }): ReactNode {
  const now = useNow()
  const isOwn = (session: { project: string | null }): boolean => session.project === project.path
  const interrupted = useInterrupted().data?.filter(isOwn) ?? []
  const recent = useQuery('sessions.list', project.isLive ? { limit: LIVE_LOOKBACK } : null).data
  if (interrupted.length > 0) {
    return (
      <StatusMark shape="triangle" tone="bad">
        {interrupted.length} <span className="unseen">to recover</span>
      </StatusMark>
    )
  }
  if (!project.isLive) return project.lastActiveAt && formatAge(project.lastActiveAt, now)
  const word = liveWordOf(recent?.filter(isOwn) ?? [])
  return <StatusMark {...LIVE_MARKS[word]}>{word}</StatusMark>
}
