import type { Artifact, RepoState, TeamCard } from '../../../../shared/models/team'
import { findField, recordsOf } from '../document/fields'
import type { Entry, HandoffDocument, Part } from '../document/model'
import { allParts, findParts } from '../document/outline'
import { parseDocument } from '../document/parse'
import { readCommits } from './commits'
import { unescape } from './escapes'

export type CardBody = Pick<
  TeamCard,
  'briefing' | 'repos' | 'commits' | 'openThreads' | 'nextSteps' | 'artifacts' | 'entryPoints'
>

const MAX_BRIEFING_CHARACTERS = 10_000

/** The sections that the cards show, as they were written. */
export function readCardBody(text: string): CardBody {
  const doc = parseDocument('', text)
  const entries = (key: string): Entry[] => findParts(doc.root, key).flatMap(entriesOf)
  const texts = (some: Entry[]): string[] => some.map((entry) => unescape(entry.text))
  return {
    briefing: briefingOf(doc),
    repos: readRepoState(text),
    commits: readCommits(text),
    openThreads: texts(entries('open threads').filter(({ checked }) => checked !== true)),
    nextSteps: texts(entries('next steps').filter(({ checked }) => checked !== true)),
    artifacts: texts(entries('session artifacts')).map(artifactOf),
    entryPoints: texts(entries('entry points')),
  }
}

/** Only a real heading counts, so that no sentence of a briefing can name a branch to check out. */
function readRepoState(text: string): RepoState[] {
  const start = text.search(/^#{1,3} {1,3}repo state\b/im)
  if (start === -1) return []
  return findParts(parseDocument('', text.slice(start)).root, 'repo state').flatMap(reposOf)
}

/** What says which repositories a handoff is about. */
export const readNamedRepos = (text: string): Pick<TeamCard, 'repos' | 'commits'> => ({
  repos: readRepoState(text),
  commits: readCommits(text),
})

function entriesOf(part: Part): Entry[] {
  const blocks = allParts(part).flatMap((one) => one.blocks)
  return blocks.flatMap((block) => (block.kind === 'list' ? block.entries : []))
}

function briefingOf({ root, text }: HandoffDocument): string {
  const [part] = findParts(root, 'briefing', 'session summary')
  if (!part) return ''
  const next = allParts(root).find((other) => other.line > part.line && other.depth <= part.depth)
  const lines = text.split('\n').slice(part.line, next && next.line - 1)
  return unescape(lines.join('\n').trim().slice(0, MAX_BRIEFING_CHARACTERS))
}

function reposOf(part: Part): RepoState[] {
  return recordsOf(part).flatMap((row) => {
    const cell = (key: string): string =>
      unescape((findField(row, key)?.value ?? '').replace(/^`([^`]*)`$/, '$1'))
    const pr = /^\[?#?(\d{1,9})\b/.exec(cell('pr'))?.[1]
    const [repo, branch, base] = [cell('repo'), cell('branch'), cell('base')]
    return repo && branch ? { repo, branch, pr: pr ? Number(pr) : null, base } : []
  })
}

function artifactOf(text: string): Artifact {
  const arrow = Math.max(text.lastIndexOf(' ->'), text.lastIndexOf(' →'))
  const named = arrow === -1 ? text : text.slice(0, arrow)
  const path = arrow === -1 ? '' : text.slice(arrow + 3).trim()
  const [, type = 'Artifact', title = named] = /^([^:]{1,40}): (.+)$/.exec(named) ?? []
  return { type, title, path }
}
