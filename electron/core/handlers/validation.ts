import { checkHandoff, handoffDiff, handoffPatch, handoffStatuses } from '../handoffs/check'
import type { SomeHandlers } from './handler'

export const handlers = {
  'validation.get': (context, { target }) => checkHandoff(context, target),
  'validation.statuses': (context, { ids }) => handoffStatuses(context, ids),
  'validation.patch': (context, { target, path }) => handoffPatch(context, target, path),
  async 'validation.diff'(context, { target }) {
    const { from, files } = await handoffDiff(context, target)
    return { from, files }
  },
} satisfies SomeHandlers
