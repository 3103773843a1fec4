import { describeCommit, timelineActivity, timelinePage } from '../overview/timeline'
import type { SomeHandlers } from './handler'

export const handlers = {
  'timeline.page': timelinePage,
  'timeline.activity': timelineActivity,
  'commits.get': describeCommit,
} satisfies SomeHandlers
