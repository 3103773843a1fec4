import type { Input } from '../../../shared/contract'
import type { Core } from '../../core'

/** JSON for the agent, the message with which to block it, or nothing. */
export type Reply = { output: object } | { blockWith: string } | null

/** A text from the agent's input. */
type Field = (name: string) => string | null

const folderOf = (field: Field): string => field('cwd') ?? process.cwd()

function sessionOf(field: Field): Input<'hooks.instructions'> {
  const session = field('session_id')
  if (session === null) throw new Error('Its input names no session_id.')
  return { session, folder: folderOf(field), transcript: field('transcript_path') }
}

const withContext = (additionalContext: string, systemMessage?: string): Reply => ({
  output: {
    systemMessage,
    hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext },
  },
})

export const HOOKS: Record<string, (call: Core['call'], field: Field) => Promise<Reply>> = {
  async SessionStart(call, field) {
    const source = field('source')
    // These bring their own conversation.
    if (source === 'resume' || source === 'fork') return null
    if (source === 'compact') {
      const instructions = await call('hooks.instructions', sessionOf(field))
      return instructions === null ? null : withContext(instructions)
    }
    const asking = { session: field('session_id'), folder: folderOf(field) }
    const notice = await call('hooks.notice', asking)
    return notice && withContext(notice.forAgent, notice.forUser)
  },

  async PreCompact(call, field) {
    const hooked = sessionOf(field)
    const trigger = field('trigger') ?? 'auto'
    const message = await call('hooks.blockCompaction', { ...hooked, trigger })
    if (message !== null) return { blockWith: message }
    return call('hooks.keepCheckpoint', hooked)
  },

  async SessionEnd(call, field) {
    await call('hooks.keepExitReason', { ...sessionOf(field), reason: field('reason') ?? '' })
    return call('hooks.keepCopy', sessionOf(field))
  },
}
