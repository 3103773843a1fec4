import path from 'node:path'
import { SKILL_DRIFT } from '../../dialects/session-map/labels'
import { listCommits } from '../../git/history'
import type { Git } from '../../git/open'
import { newestCommitBefore, oldestCommit } from '../../git/reachability'
import { statOrNull } from '../../system/files'
import { shortSha } from '../../validate/wording'

const SKILLS = 'claude/skills'
const SKILL_FILE = /^claude\/skills\/([^/]+)\/SKILL\.md$/

/** One line: the skills that commits have changed since the session began, or why that is unknown. */
export async function skillDrift(git: Git, startedAt: string | null): Promise<string> {
  const refused = (reason: string): string => `${SKILL_DRIFT} was not checked: ${reason}.`
  if (!statOrNull(path.join(git.folder, SKILLS))?.isDirectory())
    return refused(`there is no ${SKILLS}/ folder`)
  const oldest = await oldestCommit(git)
  if (oldest === null) return refused('the repository has no history')
  if (startedAt === null) return refused('no session says from which commit on')
  const atStart = await newestCommitBefore(git, Date.parse(startedAt))
  const since = atStart
    ? shortSha(atStart)
    : `${shortSha(oldest)}, the oldest commit, as none precedes the session`

  const range = { after: atStart ?? oldest, paths: [SKILLS] }
  const newestCommits = new Map<string, string>()
  for (const { sha, changes } of await listCommits(git, range)) {
    for (const name of changes.flatMap((change) => SKILL_FILE.exec(change.path)?.[1] ?? [])) {
      if (!newestCommits.has(name)) newestCommits.set(name, sha)
    }
  }
  const skills = [...newestCommits]
    .sort(([a], [b]) => a.localeCompare(b, 'en'))
    .map(([name, sha]) => `${name} (${shortSha(sha)})`)
  return `${SKILL_DRIFT} since ${since}: ${skills.join(', ') || 'none'}.`
}
