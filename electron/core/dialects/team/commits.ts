// Repo State has no column for a commit, and no row for a repository that is clean on its base. So
// the header gets a line for each repository, which Egregore passes over.
import type { RepoCommit } from '../../../../shared/models/team'
import { asOneLine, escapeInline, unescape } from './escapes'

const UNCOMMITTED = ', with uncommitted changes'
const COMMIT_LINE =
  /^\*\*Commit\*\*: ([0-9a-f]{40}|[0-9a-f]{64})(?: on (\S{1,500}))? in (.{1,500})$/gm

export function commitLine({ repo, branch, commit, hasUncommitted }: RepoCommit): string {
  const place = `${branch === null ? '' : ` on ${branch}`} in ${repo}`
  return `**Commit**: ${escapeInline(commit + place)}${hasUncommitted ? UNCOMMITTED : ''}`
}

/** The first is that of the repository that the handoff is about. Only the header counts. */
export function readCommits(text: string): RepoCommit[] {
  const [header = ''] = text.split(/^## /m, 1)
  const lines = header.split('\n').map(asOneLine).join('\n')
  return [...lines.matchAll(COMMIT_LINE)].map(([, commit = '', branch, rest = '']) => {
    const hasUncommitted = rest.endsWith(UNCOMMITTED)
    const repo = unescape(hasUncommitted ? rest.slice(0, -UNCOMMITTED.length) : rest)
    return { repo, branch: branch ? unescape(branch) : null, commit, hasUncommitted }
  })
}
