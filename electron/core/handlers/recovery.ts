import { findSession } from '../db/sessions'
import { setProjectRule } from '../resume/choices'
import { editAsPatch, editPromptText, recoverSession, tickItem } from '../resume/recovery'
import { relocateSession } from '../sessions/folder'
import type { SomeHandlers } from './handler'

export const handlers = {
  'recovery.get': (context, { id, budget, asOf }) =>
    recoverSession(context, findSession(context.mirror, id), budget, asOf),
  'recovery.tick': tickItem,
  async 'recovery.setRule'(context, { id, text, isRule }) {
    const row = findSession(context.mirror, id)
    await setProjectRule(context, row.project, text, isRule)
    return recoverSession(context, row)
  },
  'recovery.editText': editPromptText,
  'recovery.patch': editAsPatch,
  async 'recovery.relocate'(context, { id, budget, folder }) {
    const row = findSession(context.mirror, id)
    await relocateSession(context, row, folder)
    return recoverSession(context, row, budget)
  },
} satisfies SomeHandlers
