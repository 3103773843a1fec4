// Apart from `team.ts`, so that someone with no team never loads the rest.
import { joinedWorkspaces, summaryOf } from '../team/workspace/membership'
import type { SomeHandlers } from './handler'

export const handlers = {
  'teams.list': (context) => joinedWorkspaces(context).map((root) => summaryOf(context, root)),
} satisfies SomeHandlers
