import type { Artifact, RepoCommit, RepoState } from '../../../../shared/models/team'
import type { TeamDraft } from '../../../../shared/models/team-sending'
import { commitLine } from './commits'
import { escapeCell, escapeInline, escapeProse } from './escapes'

export interface TeamHandoff extends TeamDraft {
  /** `YYYY-MM-DD`. */
  date: string
  /** The display name. */
  author: string
  project: string | null
  repos: readonly RepoState[]
  commits: readonly RepoCommit[]
}

const REPO_TABLE_HEAD = ['| Repo | Branch | PR | Base |', '|------|--------|----|------|']

export function writeTeamHandoff(handoff: TeamHandoff): string {
  const { date, author, recipient, project, repos } = handoff
  const header = Object.entries({ Date: date, Author: author, To: recipient, Project: project })
  const parts = [
    `# Handoff: ${escapeInline(handoff.topic).replace(/#$/, '\\#')}`,
    header
      .flatMap(([key, value]) => (value ? `**${key}**: ${escapeInline(value)}` : []))
      .concat(handoff.commits.map(commitLine))
      .join('\n'),
    section('Briefing', escapeProse(handoff.briefing)),
    section('Key Decisions', list(handoff.decisions.map(withBoldDecision), '-')),
    section('Current State', escapeProse(handoff.currentState)),
    section('Open Threads', list(handoff.openThreads, '- [ ]')),
    section('Next Steps', list(handoff.nextSteps, null)),
    section('Entry Points', list(handoff.entryPoints, '-')),
    section('Repo State', repos.length === 0 ? '' : repoTable(repos)),
  ]
  return `${parts.filter(Boolean).join('\n\n')}\n`
}

export function withArtifacts(text: string, artifacts: readonly Artifact[]): string {
  if (artifacts.length === 0) return text
  const lines = artifacts.map(({ type, title, path }) => `${type}: ${title} -> ${path}`)
  return `${text.trimEnd()}\n\n${section('Session Artifacts', list(lines, '-'))}\n`
}

/** Replaces a row of Repo State. One that someone has edited since stays as it is. */
export function withRepoRow(text: string, before: RepoState, after: RepoState): string {
  return text.replace(`\n${repoRow(before)}`, () => `\n${repoRow(after)}`)
}

/** Replaces a commit in the header, likewise. */
export function withCommit(text: string, before: RepoCommit, after: RepoCommit): string {
  return text.replace(`\n${commitLine(before)}\n`, () => `\n${commitLine(after)}\n`)
}

const section = (heading: string, body: string): string =>
  body === '' ? '' : `## ${heading}\n\n${body}`

/** A null marker numbers the items. */
function list(items: readonly string[], marker: string | null): string {
  const texts = items.map(escapeInline).filter(Boolean)
  return texts.map((text, at) => `${marker ?? `${at + 1}.`} ${text}`).join('\n')
}

const withBoldDecision = (text: string): string =>
  text.trim().replace(/^([^:*`"“\n]{1,80}): /, '**$1**: ')

const repoTable = (repos: readonly RepoState[]): string =>
  [...REPO_TABLE_HEAD, ...repos.map(repoRow)].join('\n')

function repoRow({ repo, branch, pr, base }: RepoState): string {
  return `| ${[repo, branch, pr === null ? '—' : `#${pr}`, base].map(escapeCell).join(' | ')} |`
}
