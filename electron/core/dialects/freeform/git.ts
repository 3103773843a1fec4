import { plain } from '../document/inline'
import { allParts } from '../document/outline'
import { branchIn, commitIn, isBranchName, statusPath } from '../values/git'
import { mentions } from '../vocabulary/phrases'
import { type Fact, isHeader, linesOf } from './facts'
import type { Zone } from './zones'

const BRANCH_WORD = '(?:branch|rama|branche|ветк[аеи]|分支|ブランチ|브랜치)'
const USUAL_BRANCH = '(main|master|develop|dev|trunk)'
const SHA = '[`*]{0,3}([0-9a-f]{7,64})(?![\\w-])'
const BRANCH_MENTIONS = [
  `(?<![a-z])${BRANCH_WORD}(?: is| ist| es|[は是为:：])?[ *]{0,3}\`([^\`\\s]+)\``,
  `(?<![a-z])${BRANCH_WORD} (main|master)(?![\\w/-])`,
  `\\bon (?:the )?branch ([\\w.-]+/[\\w./-]*\\w|main|master|develop)`,
  `\\bon (?:the )?\\**\`([^\`\\s]+)\`\\** branch`,
  `(?:^|\\b(?:working|currently|still|now|are|is|work|committed|everything|all) )on \\**\`((?:feat|feature|fix|chore|refactor|claude|codex)/[^\`\\s]+|${USUAL_BRANCH})\``,
  `\`([^\`\\s]+)\`\\** ?(?:HEAD\\b|(?:@|=|(?:is )?at) ${SHA})`,
  `\\b(main|master)\\W{0,3} branch\\b`,
  `\\S/\\S+ \\(\\W?${USUAL_BRANCH}\\W?\\)`,
  `\\bpushed to \\W{0,3}origin/([\\w./-]*\\w)`,
  `## (\\S+)\\.{3}origin/`,
].map((source) => new RegExp(source, 'i'))
/** Under a heading that no vocabulary knows, only the plainest wording counts. */
const PLAIN_MENTIONS = [
  /\bon (?:the )?branch \**`([^`\s]+)`/i,
  /^\W*Branch \**`([^`\s]+)`/,
  /\b(?:branch|is on) \**`(main|master)`/i,
  /(?:github\.com\/|\brepo\b|\bgithub:).*\b(main|master)\W{0,3} branch\b/i,
]
/** A lower-case "head" is more often that of a pull request. */
const HEAD_MENTIONS = [
  `(?:\\bHEAD|(?:[Ll]atest|[Ll]ast|[Cc]urrent) (?:pushed )?commit|최신 커밋|(?:最新|最后|最後) ?(?:commit|提交|コミット))(?: is| was| now| at| commit| on \\S+| at [a-z ]{4,20}|[ *\`:：=@(（]){1,8}${SHA}`,
  `${SHA}\`? \\(HEAD\\b`,
  `^\\W*La(?:te)?st (?:\\w+ )?commit[a-z ]{0,40}[: *]+${SHA}`,
  `(?<!upstream/)(?:\`|\\b)(?:[Mm]ain|[Mm]aster|develop)\`?\\** ?(?:@|=|(?:is )?at(?: commit)?) ?${SHA}`,
].map((source) => new RegExp(source))

/** A commit after a branch or a date: "main @ 1a2b3c4", "2 May, commit 1a2b3c4". */
const BESIDE_LABEL = new RegExp(
  `(?:(?:@|\\bat|\\bHEAD|\\bcommit|\\btip|提交|コミット|커밋)[ :=]{0,3}|^\\S+ \\()${SHA}`,
  'i',
)
const besideLabel = (value: string): string | null => BESIDE_LABEL.exec(value)?.[1] ?? null

const isOwnSection = ({ role, isAside }: Zone): boolean => role === 'unknown' && !isAside

/** The one value, if all agree. */
function agreed(values: (string | null)[]): string | null {
  const distinct = new Set(values.filter(Boolean))
  return distinct.size === 1 ? ([...distinct][0] ?? null) : null
}

/** A header's first value counts. Elsewhere a label may belong to one piece of work among many. */
function labelled(facts: Fact[], valueIn: (value: string) => string | null): string | null {
  const inHeader = facts.filter(({ isInHeader }) => isInHeader).map(({ value }) => valueIn(value))
  return inHeader.find(Boolean) ?? agreed(facts.map(({ value }) => valueIn(value)))
}

function mentioned(zones: Zone[], patterns: RegExp[]): string[] {
  return zones
    .flatMap(({ part }) => [
      ...allParts(part).map(({ heading }) => heading),
      ...linesOf(part).map(({ text }) => text),
    ])
    .flatMap((text) => text.split(/[.;] |。/))
    .flatMap((sentence) => {
      const value = patterns.map((pattern) => pattern.exec(sentence)?.[1]).find(Boolean)
      return value && !mentions(sentence, 'notCurrent') ? [value] : []
    })
}

export function branchOf(facts: Fact[], zones: Zone[]): string | null {
  const inProse = (wanted: Zone[], patterns = BRANCH_MENTIONS): string[] =>
    mentioned(wanted, patterns).filter(
      (name) => isBranchName(name) && !name.startsWith('origin/') && !commitIn(name),
    )
  return (
    labelled(
      facts.filter(({ role }) => role === 'branch'),
      branchIn,
    ) ??
    inProse(zones.filter(isHeader))[0] ??
    agreed(
      inProse(
        zones.filter(({ role }) => ['done', 'partial', 'resume', 'nextSession'].includes(role)),
      ),
    ) ??
    agreed(inProse(zones.filter(isOwnSection), PLAIN_MENTIONS))
  )
}

/** The commit that the file calls current. Most that it cites are only finished work. */
export function commitOf(facts: Fact[], zones: Zone[]): string | null {
  const withRole = (wanted: Fact['role']): Fact[] => facts.filter(({ role }) => role === wanted)
  const branchLines = withRole('branch').map(({ line }) => line)
  const isNearBranch = ({ line }: Fact): boolean =>
    branchLines.slice(0, 1).some((at) => Math.abs(at - line) <= 3)
  const plainCommits = withRole('commit').filter(
    (fact) =>
      fact.zone === 'intro' || fact.zone === 'commit' || fact.isInHeader || isNearBranch(fact),
  )
  const described = zones.filter(
    (zone) => isHeader(zone) || zone.role === 'resume' || zone.role === 'nextSession',
  )
  const commit =
    labelled(withRole('head'), commitIn) ??
    agreed(plainCommits.map(({ value }) => commitIn(value))) ??
    labelled(withRole('branch'), besideLabel) ??
    mentioned(described, HEAD_MENTIONS)[0] ??
    agreed(withRole('updated').map(({ value }) => besideLabel(value))) ??
    agreed(
      mentioned(
        zones.filter(({ role, isAside }) => !isAside && role !== 'failedApproaches'),
        HEAD_MENTIONS,
      ),
    )
  return commit?.toLowerCase() ?? null
}

export function uncommittedOf(facts: Fact[], zones: Zone[]): string[] | null {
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
