import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import type { Context } from '../context'
import { OWNER_ONLY_FILE, OWNER_ONLY_FOLDER, readSmallFile } from '../system/files'

const MAX_DEATHS = 3

const marksDirOf = ({ places }: Context): string =>
  path.join(path.dirname(places.mirrorPath), 'reading')

/**
 * Leaves a mark while `read` runs, which stays if the process dies of it. A file with three such
 * marks is skipped. Only a watching process leaves marks: a command is as likely to have been
 * stopped by its user, and nothing restarts it.
 */
export async function guardAgainstCrash<Result>(
  context: Context,
  file: string,
  read: () => Promise<Result>,
): Promise<Result> {
  const folder = marksDirOf(context)
  const names = existsSync(folder) ? readdirSync(folder) : []
  const marks = names
    .map((name) => path.join(folder, name))
    .filter((mark) => readSmallFile(mark) === file)
  if (marks.length >= MAX_DEATHS) {
    throw new Error(
      'Baton died three times while reading it, and skips it now. `baton scan` tries again',
    )
  }
  if (context.activity.isWatching) {
    const mark = path.join(folder, randomUUID())
    mkdirSync(folder, { recursive: true, mode: OWNER_ONLY_FOLDER })
    writeFileSync(mark, file, { mode: OWNER_ONLY_FILE })
    marks.push(mark)
  }
  try {
    return await read()
  } finally {
    for (const mark of marks) rmSync(mark, { force: true })
  }
}

export function forgetCrashes(context: Context): void {
  rmSync(marksDirOf(context), { recursive: true, force: true })
}
