// Words that may be a branch or a commit although no label says so. Only the repository can tell.
import type { GitWords } from '../dialect'
import type { Part } from '../document/model'
import { allParts } from '../document/outline'
import { isBranchName } from '../values/git'
import { mentions } from '../vocabulary/phrases'
import { isHeader, linesOf } from './facts'
import type { Zone, ZoneRole } from './zones'

const MAX_WORDS = 200
const COMMIT = /(?<![\w/#-])[\da-f]{7,64}(?![\w/-]|\.\w|:[\w.])/g
/** In backticks, spelled like no ordinary word, or a trunk's name that is no adjective. */
const BRANCH =
  /`([^`\s]+)`|(?<![\w`/.-])(\w[\w.]*[/_-][\w./+-]*\w|(?<!\b(?:the|a|git (?:push|pull) .{0,20}) )(?:main|master|develop|trunk)\b(?! (?!branch|is |at |and |with )[a-z]))/g
/** A name such as "main" or "review" is an ordinary word too, unless the sentence is about git. */
const ABOUT_GIT =
  /\b(?:git|branch|head|commit|push|tip\b|origin)|\b(?:on|at) (?:main|master)\b[.,;)]/i
/** "main at `1a2b3c4`" says how things stand, wherever it is written. */
const TRUNK_AT_COMMIT = /\b(?:main|master)\b\W{1,3}(?:\S{1,2} \W{0,2})?[\da-f]{7}/i
/** Outside the header, a commit stands for one piece of finished work unless these are said of it. */
const ABOUT_HISTORY = /\bgit\b|commit|커밋|コミット|提交|коммит/i
/** The newest commit of a log says how things stand, as a header does. */
const LOG = /\b(?:recent|latest|last) commits|commit (?:history|log)|git log/i
const ABOUT_TIP = /\b(?:head|tip|latest|last|pushed)\b/i
/** What stands here is not where the work is. */
const ELSEWHERE: ZoneRole[] = ['failedApproaches', 'cautions', 'decisions', 'notDone', 'other']

export function gitWordsOf(zones: Zone[]): GitWords {
  const sentences = zones
    .filter(({ role }) => !ELSEWHERE.includes(role))
    .flatMap((zone) =>
      allParts(zone.part).flatMap((part) =>
        [part.heading, ...linesOf({ ...part, parts: [] }).map(({ text }) => text), ...rowsOf(part)]
          .flatMap((text) => text.replace(/\w+:\/\/\S+/g, '').split(/[.;] |。/))
          .map((text) => ({
            text,
            isInHeader: isHeader(zone),
            isLog: LOG.test(part.heading),
            heading: `${zone.part.heading} ${part.heading}`,
          })),
      ),
    )
  const branches = sentences.flatMap(({ text, isInHeader }) => {
    const names = branchesIn(text, isInHeader)
    if (names.length === 0 || mentions(text, 'notCurrent')) return []
    return names.map((name) => ({ name, isInHeader: isInHeader || TRUNK_AT_COMMIT.test(text) }))
  })
  // What follows a commit is mostly its subject, which says nothing of whether it is current.
  const commits = sentences
    .filter(
      ({ text, isInHeader, heading }) =>
        isInHeader || ABOUT_HISTORY.test(heading) || ABOUT_TIP.test(text),
    )
    .flatMap(({ text, isInHeader, isLog }) =>
      [...text.matchAll(COMMIT)]
        .filter(({ index }) => !mentions(text.slice(0, index), 'notCurrent'))
        .map(([name]) => ({ name, isInHeader: isInHeader || isLog })),
    )
  return { branches: branches.slice(0, MAX_WORDS), commits: commits.slice(0, MAX_WORDS) }
}

/** A table of two columns says how things stand. A wider one lists pieces of work. */
const rowsOf = ({ blocks }: Part): string[] =>
  blocks.flatMap((block) =>
    block.kind === 'table'
      ? block.rows.flatMap(({ cells }) => (cells.length === 2 ? cells.join(' ') : []))
      : [],
  )

function branchesIn(text: string, isInHeader: boolean): string[] {
  const isAboutGit = ABOUT_GIT.test(text) || TRUNK_AT_COMMIT.test(text)
  return [...text.matchAll(BRANCH)].flatMap(([, inCode, bare = '']) => {
    const name = (inCode ?? bare).replace(/^origin\//, '')
    const isPlain = /[/_-]/.test(name) || inCode === 'main' || inCode === 'master'
    // "Run `review` before the commit" names a command.
    const isWord = inCode !== undefined && !isPlain && !isInHeader
    const isMeant = isWord ? /branch/i.test(text) : isAboutGit || (isPlain && isInHeader)
    return isBranchName(name) && isMeant ? [name] : []
  })
}
