import { applySetup, prepareSetup } from '../setup'
import type { SomeHandlers } from './handler'

export const handlers = {
  'setup.plan': async (context, { isWanted }) => (await prepareSetup(context, isWanted)).plan,

  async 'setup.apply'(context, { isWanted }) {
    const plan = await applySetup(context, isWanted)
    context.changed('settings')
    return plan
  },
} satisfies SomeHandlers
