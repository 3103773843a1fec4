import { workInHand } from '../overview/now'
import { listProjects, workingState } from '../overview/projects'
import { addProject, forgetProjectAt, pinProject } from '../preferences/projects'
import { joinedWorkspaces, summaryOf } from '../team/workspace/membership'
import type { SomeHandlers } from './handler'

export const handlers = {
  'projects.list': listProjects,
  'projects.now': workInHand,
  'projects.workingState': workingState,
  'projects.add': addProject,
  'projects.pin': pinProject,
  'projects.forget': forgetProjectAt,
  // Here, so that someone with no team never loads `team.ts`.
  'teams.list': (context) => joinedWorkspaces(context).map((root) => summaryOf(context, root)),
} satisfies SomeHandlers
