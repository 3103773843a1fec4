import { findSession } from '../db/sessions'
import { absolutePath } from '../projects/given-paths'
import { chosenAfterReboot, reopenAfterReboot, resumeInTerminal } from '../resume/terminal'
import { setDismissed } from '../sessions/endings/dismissals'
import { observe } from '../sessions/endings/observe'
import { markShutdown, restoreShutdown } from '../sessions/endings/reboot'
import { planReopening } from '../sessions/endings/reopen'
import { sessionView } from '../sessions/view'
import { openInEditor } from '../system/editor'
import type { SomeHandlers } from './handler'

export const handlers = {
  'endings.dismiss': (context, { id, isDismissed }) =>
    setDismissed(context, findSession(context.mirror, id), isDismissed),

  'terminal.plan': (context, { id }) => planReopening(context, findSession(context.mirror, id)),

  'terminal.resume': (context, { id, sendsNote, agent }) =>
    resumeInTerminal(context, findSession(context.mirror, id), sendsNote, agent),

  'terminal.openFolder'(context, { folder }) {
    const { editor, terminal } = context.settings
    return openInEditor({ editor, terminal, file: absolutePath(context, folder), line: null })
  },

  async 'reboot.sessions'(context) {
    const rows = await chosenAfterReboot(context, undefined)
    return Promise.all(rows.map(await sessionView(context)))
  },

  'reboot.reopen': reopenAfterReboot,

  async 'reboot.dismiss'(context, { ids }) {
    const sessionIds = (await chosenAfterReboot(context, ids)).map(({ sessionId }) => sessionId)
    await markShutdown(context, await observe(context), sessionIds, null)
    context.changed('sessions')
  },

  async 'reboot.restore'(context, { ids }) {
    await restoreShutdown(context, await observe(context), ids)
    context.changed('sessions')
  },
} satisfies SomeHandlers
