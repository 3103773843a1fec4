import { groupBy } from '../group-by'
import type { NowRow } from '../models/now'
import { formatNumber } from './amount'
import { baseName } from './path'

export const needsUser = ({ state }: NowRow): boolean =>
  state === 'waiting' || state === 'needs-recovery'

function groupLabel(row: NowRow): string {
  if (needsUser(row)) return 'Needs you'
  if (row.state !== 'idle') return 'Running'
  return row.isRecent ? 'Recent' : 'Earlier'
}

/** The rows under their headings, in the order in which they came. */
export const groupRows = (rows: NowRow[]): [label: string, rows: NowRow[]][] => [
  ...groupBy(rows, groupLabel),
]

/** Tells a row from its project's others: by its branch, and the folder of a linked worktree. */
export function placeName({ project, worktree, branch }: NowRow): string | null {
  const folder = worktree === project ? null : baseName(worktree)
  if (branch === null || folder === null) return branch ?? folder
  return branch.endsWith(folder) ? branch : `${branch} in ${folder}`
}

export function gitFacts(counts: Pick<NowRow, 'uncommittedFiles' | 'unpushedCommits'>): string[] {
  const { uncommittedFiles, unpushedCommits } = counts
  return [
    ...(uncommittedFiles ? [`${formatNumber(uncommittedFiles)} uncommitted`] : []),
    ...(unpushedCommits ? [`${formatNumber(unpushedCommits)} unpushed`] : []),
  ]
}
