import type { TaskStatus } from '../../transcripts/events'
import type { Place, Step } from '../log/steps'
import { type Finding, type FindingKind, found } from './finding'

const KINDS: Record<TaskStatus, FindingKind | null> = {
  pending: 'openTask',
  'in-progress': 'startedTask',
  completed: 'doneTask',
  deleted: null,
}

/** The agent's task list as it last stood. */
export function findTasks(steps: readonly Step[]): Finding[] {
  const tasks = new Map<string, { text: string; status: TaskStatus; place: Place }>()
  for (const step of steps) {
    if (step.kind !== 'task' && step.kind !== 'tasks') continue
    if (step.outcome !== 'succeeded' && step.outcome !== 'unanswered') continue
    if (step.kind === 'tasks') {
      tasks.clear()
      step.tasks.forEach((task, at) => tasks.set(`listed ${at}`, { ...task, place: step }))
      continue
    }
    const id = step.id ?? String(tasks.size + 1)
    const known = tasks.get(id)
    const text = step.text ?? known?.text
    if (text)
      tasks.set(id, { text, status: step.status ?? known?.status ?? 'pending', place: step })
  }
  return [...tasks.values()].flatMap(({ text, status, place }) => {
    const kind = KINDS[status]
    return kind === null || text === '' ? [] : found(kind, place, text)
  })
}
