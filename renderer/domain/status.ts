import { createContext, use } from 'react'
import { baseName, withTilde } from '../../shared/format/path'
import type { Project } from '../../shared/models/project'
import type { Session } from '../../shared/models/session'
import type { Progress, Status } from '../../shared/models/status'
import { type Query, useQuery } from '../api/use-query'
import { useService } from '../stores/service'

export const StatusContext = createContext<Status | null>(null)

export function useStatus(): Status {
  const status = use(StatusContext)
  if (!status) throw new Error('The status is read before it has loaded.')
  return status
}

export const useNow = (): string => useStatus().now

export function useProgress(): Progress | null {
  const { progress } = useStatus()
  const announced = useService((state) => state.progress)
  return announced === undefined ? progress : announced
}

/** Shortens paths in the home folder to `~/…`. */
export function useTilde(): (path: string) => string {
  const { home } = useStatus()
  return (path) => withTilde(path, home)
}

export function useProject(path: string | null): Project | undefined {
  return useQuery('projects.list', {}).data?.find((project) => project.path === path)
}

export function useProjectLabel(): (path: string | null) => string | null {
  const projects = useQuery('projects.list', {}).data
  return (path) =>
    path && (projects?.find((project) => project.path === path)?.label ?? baseName(path))
}

/** The sessions that need recovery, newest first. */
export const useInterrupted = (): Query<Session[]> =>
  useQuery('sessions.list', { needsRecovery: true })
