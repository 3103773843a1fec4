import { findSession } from '../db/sessions'
import { outlineRequests } from '../history/outline'
import { explainChange } from '../history/why'
import type { SomeHandlers } from './handler'

export const handlers = {
  'history.outline': (context, { id }) => outlineRequests(context, findSession(context.mirror, id)),
  'history.why': explainChange,
} satisfies SomeHandlers
