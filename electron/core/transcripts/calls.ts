import { asText, type JsonObject } from '../system/json'
import type { TaskStatus } from './events'
import { firstLine } from './first-line'

const MAX_SUMMARY_CHARS = 400

/** A call's one line, from the first of these that is a text. */
export function summaryOf(...candidates: unknown[]): string {
  return firstLine(asText(candidates.find(asText)) ?? '', MAX_SUMMARY_CHARS)
}

const TASK_STATUSES = new Map<unknown, TaskStatus>([
  ['pending', 'pending'],
  ['in_progress', 'in-progress'],
  ['completed', 'completed'],
  ['cancelled', 'deleted'],
  ['deleted', 'deleted'],
])

export const statusOf = (task: JsonObject): TaskStatus | null =>
  TASK_STATUSES.get(task['status']) ?? null
