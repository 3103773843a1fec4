import type { Action, TaskStatus, TranscriptEvent } from './events'

/** What a session would leave behind if it died now. */
export interface LooseEnds {
  /** Files that it tried to edit, as recorded, the latest last. */
  editedPaths: string[]
  openTaskIds: string[]
}

export const noLooseEnds = (): LooseEnds => ({ editedPaths: [], openTaskIds: [] })

const MAX_REMEMBERED = 100

const isOpen = (status: TaskStatus): boolean => status === 'pending' || status === 'in-progress'

function withLatest(list: string[], item: string): string[] {
  if (list.at(-1) === item) return list
  return [...list.filter((other) => other !== item).slice(-MAX_REMEMBERED), item]
}

export function noteLooseEnds(ends: LooseEnds, event: TranscriptEvent): void {
  if (event.kind === 'result' && event.taskId !== undefined) {
    ends.openTaskIds = withLatest(ends.openTaskIds, event.taskId)
  }
  if (event.kind !== 'call' && event.kind !== 'call-started') return
  for (const action of [event.action, ...(event.furtherActions ?? [])]) noteAction(ends, action)
}

function noteAction(ends: LooseEnds, action: Action): void {
  if (action.type === 'edit') {
    for (const { path } of action.files) ends.editedPaths = withLatest(ends.editedPaths, path)
  } else if (action.type === 'tasks') {
    ends.openTaskIds = action.tasks.flatMap(({ status }, at) => (isOpen(status) ? `${at}` : []))
  } else if (action.type === 'task' && action.id !== null && action.status !== null) {
    const { id } = action
    ends.openTaskIds = isOpen(action.status)
      ? withLatest(ends.openTaskIds, id)
      : ends.openTaskIds.filter((other) => other !== id)
  }
}
