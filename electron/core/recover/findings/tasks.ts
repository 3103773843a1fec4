import type { TaskStatus } from '../../transcripts/events'
import { type Place, stepsOfKind } from '../log/steps'
import { type Finding, type FindingKind, found } from './finding'
import { splitSentences } from '../../transcripts/own-words'
import { SKIPS } from './rule-wording'
import { sharedCount, subjectWords } from './subject-words'
import type { Turn } from './turns'

const KINDS: Record<TaskStatus, FindingKind | null> = {
  pending: 'openTask',
  'in-progress': 'startedTask',
  completed: 'doneTask',
  deleted: null,
}
/** A list is abandoned once later requests have led to this many edits and commands that ignore it. */
const ABANDONED_AFTER_STEPS = 15
const ABANDONED_AFTER_REQUESTS = 6

interface ListedTask {
  text: string
  status: TaskStatus
  place: Place
  /** The turn in which it was added. Those of one turn are one list. */
  list: number
}

/** The agent's task list as it last stood, if it is still in use. The aside is what put a task off. */
export function findTasks(turns: readonly Turn[]): Finding[] {
  const tasks = new Map<string, ListedTask>()
  const lastTouched = new Map<number, number>()
  for (const [at, { work }] of turns.entries()) {
    for (const step of work) {
      if (step.kind !== 'task' && step.kind !== 'tasks') continue
      if (step.outcome !== 'succeeded' && step.outcome !== 'unanswered') continue
      if (step.kind === 'tasks') {
        tasks.clear()
        step.tasks.forEach((task, rank) =>
          tasks.set(`listed ${rank}`, { ...task, place: step, list: at }),
        )
        lastTouched.set(at, at)
        continue
      }
      const id = step.id ?? String(tasks.size + 1)
      // Numbering starts again after a list is cleared, so a task with a new text is a new task.
      const known = step.text === null || step.status !== 'pending' ? tasks.get(id) : undefined
      const [text, list] = [step.text ?? known?.text, known?.list ?? at]
      if (text)
        tasks.set(id, {
          text,
          status: step.status ?? known?.status ?? 'pending',
          place: step,
          list,
        })
      lastTouched.set(list, at)
    }
  }
  const inUse = new Set(
    [...lastTouched].flatMap(([list, at]) => (isAbandoned(turns.slice(at + 1)) ? [] : list)),
  )
  return [...tasks.values()].flatMap(({ text, status, place, list }) => {
    const kind = KINDS[status]
    if (kind === null || text === '' || !inUse.has(list)) return []
    return found(
      kind,
      place,
      text,
      kind === 'doneTask' ? null : skippedBy(text, turns.slice(list + 1)),
    )
  })
}

function isAbandoned(later: readonly Turn[]): boolean {
  const steps = later
    .flatMap(({ work }) => work)
    .filter(({ kind }) => kind === 'edit' || kind === 'command')
  return steps.length >= ABANDONED_AFTER_STEPS || later.length >= ABANDONED_AFTER_REQUESTS
}

/** The user's clause that names the task in order to put it aside. */
function skippedBy(task: string, later: readonly Turn[]): string | null {
  const subject = subjectWords(task)
  const lines = later.flatMap(({ typed, work }) => [
    ...typed,
    ...stepsOfKind(work, 'prompt').map(({ text }) => text),
  ])
  const clauses = splitSentences(lines).flatMap((sentence) =>
    sentence.split(/[,;，；]| (?:and|but) /),
  )
  const names = (clause: string): boolean =>
    sharedCount(subject, subjectWords(clause)) * 2 > subject.size
  const last = clauses.map((clause) => clause.trim()).findLast(names)
  return last !== undefined && SKIPS.test(last) ? last : null
}
