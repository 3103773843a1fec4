import type { Output } from '../../../shared/contract'
import { parseInput } from '../../../shared/contract/parse-input'
import { toOutcome } from '../../../shared/errors'
import type { SessionId } from '../../../shared/models/basics'
import type { Recovery } from '../../../shared/models/recovery'
import type { Agent } from '../../../shared/models/session'
import type { Context } from '../context'
import { findSession, type SessionRow } from '../db/sessions'
import { setDismissed } from '../recover/endings/dismissals'
import { observe } from '../recover/endings/observe'
import { markShutdown, restoreShutdown, sessionsBeforeReboot } from '../recover/endings/reboot'
import { planReopening, reopen } from '../recover/endings/reopen'
import { openInEditor } from '../system/editor'
import { openTerminal } from '../system/terminal'
import { recordedFolder, relocationOf } from './examination'
import type { SomeHandlers } from './handler'
import { absolutePath } from './paths'
import { handlers as recovery } from './recovery'
import { sessionView } from './session-view'

/** The folder that the session started in, if it has moved. */
function movedFolder(context: Context, row: SessionRow): string | null {
  const from = recordedFolder(row)
  return from === null ? null : relocationOf(context, from)
}

function resume(
  context: Context,
  row: SessionRow,
  sendsNote: boolean,
  agent: Agent = row.agent,
): Promise<Output<'terminal.resume'>> {
  const draft = (): Promise<Recovery> =>
    recovery['recovery.get'](context, parseInput('recovery.get', { id: row.sessionId }))
  return reopen(context, row, {
    agent,
    folder: movedFolder(context, row),
    note: async () => (sendsNote ? (await draft()).resumeNote : null),
    prompt: async () => (await draft()).prompt,
  })
}

async function chosenAfterReboot(
  context: Context,
  ids: SessionId[] | undefined,
): Promise<SessionRow[]> {
  return (
    ids?.map((id) => findSession(context.mirror, id)) ??
    sessionsBeforeReboot(context, await observe(context))
  )
}

export const handlers = {
  async 'endings.dismiss'(context, { id, isDismissed }) {
    await setDismissed(context, findSession(context.mirror, id), isDismissed)
    return null
  },

  'terminal.plan'(context, { id }) {
    const row = findSession(context.mirror, id)
    return planReopening(context, row, movedFolder(context, row))
  },

  'terminal.resume': (context, { id, sendsNote, agent }) =>
    resume(context, findSession(context.mirror, id), sendsNote, agent),

  async 'terminal.openFolder'(context, input) {
    const { editor, terminal } = context.settings
    const folder = absolutePath(context, input.folder)
    await (input.in === 'editor'
      ? openInEditor({ editor, terminal, file: folder, line: null })
      : openTerminal({ terminal, folder, command: [] }))
    return null
  },

  async 'reboot.sessions'(context) {
    const rows = await chosenAfterReboot(context, undefined)
    return Promise.all(rows.map(await sessionView(context)))
  },

  async 'reboot.reopen'(context, { ids }) {
    const results: Output<'reboot.reopen'> = []
    for (const row of await chosenAfterReboot(context, ids)) {
      // A note is a prompt, and would set every agent to work at once.
      const outcome = await toOutcome(() => resume(context, row, false))
      results.push({
        id: row.sessionId as SessionId,
        problem: outcome.ok ? null : outcome.error.message,
      })
    }
    return results
  },

  async 'reboot.dismiss'(context, { ids }) {
    const sessionIds = (await chosenAfterReboot(context, ids)).map(({ sessionId }) => sessionId)
    await markShutdown(context, await observe(context), sessionIds, null)
    context.changed('sessions')
    return null
  },

  async 'reboot.restore'(context, { ids }) {
    await restoreShutdown(context, await observe(context), ids)
    context.changed('sessions')
    return null
  },
} satisfies SomeHandlers
