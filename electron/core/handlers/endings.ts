import { findSession } from '../db/sessions'
import { absolutePath } from '../projects/given-paths'
import { chosenAfterReboot, reopenAfterReboot, resumeInTerminal } from '../resume/terminal'
import { setDismissed } from '../sessions/endings/dismissals'
import { observe } from '../sessions/endings/observe'
import { markShutdown, restoreShutdown } from '../sessions/endings/reboot'
import { planReopening } from '../sessions/endings/reopen'
import { sessionView } from '../sessions/view'
import { openInEditor } from '../system/editor'
import { openTerminal } from '../system/terminal'
import type { SomeHandlers } from './handler'

export const handlers = {
  'endings.dismiss': (context, { id, isDismissed }) =>
    setDismissed(context, findSession(context.mirror, id), isDismissed),

  'terminal.plan': (context, { id }) => planReopening(context, findSession(context.mirror, id)),

  'terminal.resume': (context, { id, sendsNote, agent }) =>
    resumeInTerminal(context, findSession(context.mirror, id), sendsNote, agent),

  async 'terminal.openFolder'(context, input) {
    const { editor, terminal } = context.settings
    const folder = absolutePath(context, input.folder)
    await (input.in === 'editor'
      ? openInEditor({ editor, terminal, file: folder, line: null })
      : openTerminal({ terminal, folder, command: [] }))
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
