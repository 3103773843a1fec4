import { groupBy } from '../group-by'
import type { NowRow } from '../models/now'
import { formatNumber } from './amount'
import { withoutMarkup } from './markup'
import { baseName } from './path'

const SAME_START_CHARS = 24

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

/** Tells a row from its project's others: by its branch, else by the folder of a linked worktree. */
export const placeName = ({ project, worktree, branch }: NowRow): string | null =>
  branch ?? (worktree === project ? null : baseName(worktree))

/** The title of the session or handoff that the task is from, unless it opens with the task's own words. */
export function titleBesideTask({ task, taskSource, session, handoff }: NowRow): string | null {
  const title = withoutMarkup((taskSource === 'handoff' ? handoff : session)?.title ?? '')
  return withoutMarkup(task ?? '').includes(title.slice(0, SAME_START_CHARS)) ? null : title
}

export function gitFacts(counts: Pick<NowRow, 'uncommittedFiles' | 'unpushedCommits'>): string[] {
  const { uncommittedFiles, unpushedCommits } = counts
  return [
    ...(uncommittedFiles ? [`${formatNumber(uncommittedFiles)} uncommitted`] : []),
    ...(unpushedCommits ? [`${formatNumber(unpushedCommits)} unpushed`] : []),
  ]
}
