// What each session was last asked to do, kept so that a list of many need not read their transcripts.
import type { Mirror } from './open'

export interface KeptTask {
  /** Where the session stood when its task was read. */
  stamp: string
  json: string
}

export const keptTask = (mirror: Mirror, fileId: number): KeptTask | undefined =>
  mirror.get('SELECT stamp, json FROM tasks WHERE fileId = ?', fileId)

/** Keeps nothing of a file that was forgotten or replaced meanwhile. */
export function keepTask(mirror: Mirror, fileId: number, task: KeptTask): void {
  mirror.run(
    'REPLACE INTO tasks SELECT id, :stamp, :json FROM files WHERE id = :fileId AND path IS NOT NULL',
    { ...task, fileId },
  )
}
