import path from 'node:path'
import { SKILL_DRIFT } from '../../dialects/session-map/labels'
import type { Git } from '../../git'
import { statOrNull } from '../../system/files'
import { shortSha } from '../../validate/wording'

const SKILLS = 'claude/skills'
const SKILL_FILE = /^claude\/skills\/([^/]+)\/SKILL\.md$/

/** One line: the skills that commits have changed since the session began, or why that is unknown. */
export async function skillDrift(git: Git, startedAt: string | null): Promise<string> {
  const refused = (reason: string): string => `${SKILL_DRIFT} was not checked: ${reason}.`
  if (!statOrNull(path.join(git.folder, SKILLS))?.isDirectory())
    return refused(`there is no ${SKILLS}/ folder`)
  const commits = async (...flags: string[]): Promise<string[]> =>
    (await git.run(['log', '--format=%H', ...flags, '--ignore-missing', 'HEAD', '--'])).stdout
      .split('\n')
      .filter(Boolean)
  const oldest = (await commits('--max-parents=0')).at(-1)
  if (oldest === undefined) return refused('the repository has no history')
  if (startedAt === null) return refused('no session says from which commit on')
  const [atStart] = await commits('-1', `--min-age=${Math.floor(Date.parse(startedAt) / 1000)}`)
  const since = atStart
    ? shortSha(atStart)
    : `${shortSha(oldest)}, the oldest commit, as none precedes the session`

  const range = `${atStart ?? oldest}..HEAD`
  const { stdout } = await git.run([
    'log',
    '--name-only',
    '--no-renames',
    '--format=%H',
    range,
    '--',
    SKILLS,
  ])
  const newestCommits = new Map<string, string>()
  let commit = ''
  for (const line of stdout.split('\n')) {
    const name = SKILL_FILE.exec(line)?.[1]
    if (/^[0-9a-f]{40,64}$/.test(line)) commit = line
    else if (name !== undefined && !newestCommits.has(name)) newestCommits.set(name, commit)
  }
  const skills = [...newestCommits]
    .sort(([a], [b]) => a.localeCompare(b, 'en'))
    .map(([name, sha]) => `${name} (${shortSha(sha)})`)
  return `${SKILL_DRIFT} since ${since}: ${skills.join(', ') || 'none'}.`
}
