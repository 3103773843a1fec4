import { describeObjects } from './objects'
import type { Git } from './run'

export interface HeadRelation {
  /** The full id, or null if the repository has no such commit. */
  commit: string | null
  /** `diverged` covers every commit that HEAD does not contain, a later one included. */
  relation: 'same' | 'ancestor' | 'diverged' | 'missing'
  /** Commits that HEAD has and the commit lacks. Null when it is missing. */
  commitsSince: number | null
}

export async function headRelation(git: Git, commit: string): Promise<HeadRelation> {
  const name = `${commit}^{commit}`
  const found = await describeObjects(git, [name, 'HEAD'])
  const [sha, head] = [found.get(name)?.id, found.get('HEAD')?.id]
  if (!sha) return { commit: null, relation: 'missing', commitsSince: null }
  if (!head) return { commit: sha, relation: 'diverged', commitsSince: 0 }
  if (sha === head) return { commit: sha, relation: 'same', commitsSince: 0 }
  const { stdout } = await git.run([
    'rev-list',
    '--count',
    '--left-right',
    `${sha}...${head}`,
    '--',
  ])
  const [lacking, commitsSince = 0] = stdout.split('\t').map(Number)
  return { commit: sha, relation: lacking === 0 ? 'ancestor' : 'diverged', commitsSince }
}
