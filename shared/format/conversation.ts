import type { ConversationItem, NoticeTopic, ToolItem } from '../models/conversation'

export const NOTICE_LABELS: Record<NoticeTopic, string> = {
  interrupt: 'Interrupted',
  command: 'Command',
  shell: 'Shell',
  task: 'Background task',
  context: 'Added context',
  brief: 'Brief',
  plan: 'Plan',
  summary: 'Summary so far',
  error: 'Error',
  unavailable: 'Not kept',
}

export const MARKDOWN_NOTICES: readonly NoticeTopic[] = ['brief', 'plan', 'summary']

/** `mcp__github__get_issue` reads as `github · get_issue`, and `exec_command` as `Shell`. */
export function toolLabel({ tool, subagent, input }: ToolItem): string {
  if (subagent) return 'Subagent'
  if (tool.startsWith('mcp__')) return tool.split('__').slice(1).join(' · ')
  return input?.format === 'shell' && /^[a-z]/.test(tool) ? 'Shell' : tool
}

/** Null for a call that ran and worked. */
export function toolState({ stop, isError, output }: ToolItem): string | null {
  if (stop) return { refused: 'Refused', skipped: 'Skipped', 'cut-off': 'Cut off' }[stop]
  if (isError) return 'Failed'
  return output ? null : 'No result'
}

/** Whether it stands under the agent's name. */
export const isAgentsItem = (item: ConversationItem | undefined): boolean =>
  item?.kind === 'notice'
    ? item.topic === 'task'
    : item !== undefined && ['reply', 'tool', 'thinking'].includes(item.kind)
