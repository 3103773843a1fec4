import path from 'node:path'
import { formatCount } from '../../../shared/format/amount'
import { relativeTo } from '../../../shared/format/path'
import { headRelation } from '../git'
import type { Workspace } from '../recover/workspace'
import { shortSha } from './outline'
import { oneLine } from './quote'

/** Whether HEAD moved since a handoff's commit. Committing the handoff itself is no movement. */
export async function describeMovement(
  { git, folder, status }: Workspace,
  base: string | null,
  handoffPath: string,
): Promise<string | null> {
  if (status === null) return null
  if (base === null) return 'The handoff names no commit, so HEAD may have moved since.'
  const { commit, relation } = await headRelation(git, base)
  if (commit === null) return `The handoff's commit ${oneLine(base, 12)} is not in this repository.`
  const since = `the handoff (${shortSha(commit)})`
  if (relation === 'diverged')
    return `HEAD has moved: it no longer contains the commit of ${since}.`
  const own = relativeTo(handoffPath, folder).replaceAll(path.sep, '/')
  const others = own === handoffPath ? [] : ['.', `:(exclude,literal)${own}`]
  const count = Number(
    (await git.run(['rev-list', '--count', `${commit}..HEAD`, '--', ...others])).stdout,
  )
  return count === 0
    ? 'HEAD has not moved since the handoff.'
    : `HEAD has moved: ${formatCount(count, 'commit')} since ${since}.`
}
