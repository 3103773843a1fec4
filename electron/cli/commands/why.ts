import path from 'node:path'
import type { Command } from 'commander'
import { kindOf, parseNonEmpty } from '../arguments'
import { whyLines } from '../output/history'
import { refreshFolder } from '../project-folder'
import { actOnCore } from '../run'

export function define(command: Command): void {
  command
    .description("find the request behind a line, a file's latest change or a commit")
    .argument(
      '<file[:line]|commit>',
      'a file, with or without a line, or a commit id',
      parseNonEmpty,
    )
  actOnCore(command, async (run, typed: string) => {
    const { file, line } = splitLine(typed)
    const isCommit = kindOf(typed) === 'id' && /^[\da-f]{7,64}$/.test(typed)
    const folder = await refreshFolder(run, isCommit ? '.' : path.dirname(file))
    const why = await run.call('history.why', {
      target: isCommit ? { folder, sha: typed } : { file: path.resolve(file), line, folder },
    })
    await run.answer(why, () => whyLines(why, run.now()))
  })
}

/** Compilers and grep add a column or a colon. A file that really has such a name stays whole. */
function splitLine(typed: string): { file: string; line: number | null } {
  const [, file, line] =
    (kindOf(typed) !== 'file' && /^(.+?):(\d{1,9})(?::\d*)?$/.exec(typed)) || []
  return file === undefined ? { file: typed, line: null } : { file, line: Number(line) }
}
