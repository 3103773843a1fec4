import { parseRawChanges, RAW_FLAGS, type RawChange } from './raw-log'
import { type Git, LACKS_CONTENT } from './run'

/** What differs between two commits, with renames found. */
export async function diffTrees(git: Git, older: string, newer: string): Promise<RawChange[]> {
  const flags = ['-r', ...RAW_FLAGS, older, newer, '--']
  const similar = await git.run(['diff-tree', '-M', ...flags], { acceptIf: LACKS_CONTENT })
  const { stdout } =
    similar.exitCode === 0 ? similar : await git.run(['diff-tree', '-M100%', ...flags])
  return parseRawChanges(stdout)
}

export interface LineCounts {
  added: number
  removed: number
  isBinary: boolean
}

/** Changed lines between two commits, by each file's newer path. Incomplete if git lacks contents. */
export async function countChangedLines(
  git: Git,
  older: string,
  newer: string,
): Promise<Map<string, LineCounts>> {
  const flags = ['-r', '-M', '-z', '--numstat', '--ignore-cr-at-eol']
  const { stdout } = await git.run(['diff-tree', ...flags, older, newer, '--'], {
    acceptIf: LACKS_CONTENT,
  })
  const counts = new Map<string, LineCounts>()
  const fields = stdout.split('\0').values()
  for (const field of fields) {
    if (field === '') continue
    const [added, removed, ...name] = field.split('\t')
    // A rename has no name here: its two paths follow as fields of their own.
    const path = name.join('\t') || ([fields.next().value, fields.next().value][1] ?? '')
    counts.set(path, {
      added: Number(added) || 0,
      removed: Number(removed) || 0,
      isBinary: added === '-',
    })
  }
  return counts
}
