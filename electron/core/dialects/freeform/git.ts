import type { Found } from '../dialect'
import { plain } from '../document/inline'
import { allParts } from '../document/outline'
import { branchIn, commitIn, statusPath } from '../values/git'
import { labelRole } from '../vocabulary/headings'
import { mentions } from '../vocabulary/phrases'
import type { Role } from '../vocabulary/roles'
import type { Fact } from './facts'
import { sentencesOf } from './git-context'
import { branchFrom, branchWords, commitFrom, commitWords } from './git-words'
import type { Zone } from './zones'

/** A commit after a branch: "main @ 1a2b3c4", "main (1a2b3c4)". */
const BESIDE_BRANCH =
  /(?:(?:@|\bat|\bHEAD|\bcommit|\btip|提交|コミット|커밋)[ :=]{0,3}|^\S+ \()[`*]{0,3}([0-9a-f]{7,64})(?![\w-])/i

/** What the header labels is taken as it stands. Elsewhere a label may belong to one piece of work. */
export function gitOf(facts: Fact[], zones: Zone[]): Found {
  const labelled = (
    wanted: Role,
    valueIn: (value: string) => string | null | undefined,
  ): string[] =>
    facts.flatMap(
      ({ role, isInHeader, value }) => (role === wanted && isInHeader && valueIn(value)) || [],
    )
  const branch = labelled('branch', branchIn)[0] ?? soleBranchOf(facts)
  const plainCommits = [...new Set(labelled('commit', commitIn))]
  const [commit] = [
    ...labelled('head', commitIn),
    ...(plainCommits.length === 1 ? plainCommits : []),
    ...labelled('branch', (value) => BESIDE_BRANCH.exec(value)?.[1]?.toLowerCase()),
  ]
  const sentences = branch && commit ? [] : sentencesOf(zones)
  const gitWords = {
    branches: branch ? [] : branchWords(sentences, facts),
    commits: commit ? [] : commitWords(sentences, facts),
  }
  return {
    branch: branch ?? branchFrom(gitWords.branches),
    ...(commit ? { commit } : commitFrom(gitWords.commits)),
    gitWords,
    uncommitted: uncommittedOf(facts, zones),
  }
}

/** A label outside the header counts if it is the only one, and belongs to no list of work. */
function soleBranchOf(facts: Fact[]): string | undefined {
  const [only, ...others] = facts.filter(({ key }) => labelRole(key) === 'branch')
  if (others.length > 0 || only?.zone !== 'unknown') return undefined
  return branchIn(only.value) ?? undefined
}

function uncommittedOf(facts: Fact[], zones: Zone[]): string[] | null {
  const parts = zones
    .filter(({ role }) => role === 'uncommitted')
    .flatMap(({ part }) => allParts(part))
  const listed = parts.flatMap(({ blocks }) =>
    blocks.flatMap((block) => {
      if (block.kind === 'code')
        return block.text.split('\n').flatMap((line) => statusPath(line) ?? [])
      return block.kind === 'list'
        ? block.entries.flatMap(({ text }) => statusPath(text) ?? pathIn(text) ?? [])
        : []
    }),
  )
  if (listed.length > 0) return listed
  const isClean = facts.some(
    ({ role, value }) =>
      role === 'uncommitted' && mentions(plain(value).split(/[ ,(]/, 1).join(''), 'clean'),
  )
  return isClean ? [] : null
}

const pathIn = (text: string): string | undefined =>
  /^[\w.@-]*[/.][\w./@-]+(?=$|[ :])/.exec(plain(text))?.[0]
