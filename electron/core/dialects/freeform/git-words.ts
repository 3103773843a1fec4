// Words that may be a branch or a commit although no label says so. Only the repository can tell.
import type { GitWords } from '../dialect'
import { allParts } from '../document/outline'
import { isBranchName } from '../values/git'
import { mentions } from '../vocabulary/phrases'
import { isHeader, linesOf } from './facts'
import type { Zone, ZoneRole } from './zones'

const MAX_WORDS = 200
const COMMIT = /(?<![\w/#-])[\da-f]{7,64}(?![\w/-]|\.\w)/g
/** In backticks, or spelled like no ordinary word. */
const BRANCH = /`([^`\s]+)`|(?<![\w`/.-])(\w[\w.]*[/_-][\w./+-]*\w)/g
/** "main" and "develop" are ordinary words too, unless the sentence is about git. */
const TRUNK = /\b(?:main|master|develop|trunk)\b/gi
const ABOUT_GIT =
  /\b(?:git|branch|head|commit|push|tip\b|origin)|\b(?:on|at) (?:main|master)\b[.,;)]/i
/** "main at `1a2b3c4`" says how things stand, wherever it is written. */
const TRUNK_AT_COMMIT = /\b(?:main|master)\b\W{1,3}(?:\S{1,2} \W{0,2})?[\da-f]{7}/i
/** What stands here is not where the work is. */
const ELSEWHERE: ZoneRole[] = ['failedApproaches', 'cautions', 'decisions', 'notDone', 'other']

export function gitWordsOf(zones: Zone[]): GitWords {
  const sentences = zones
    .filter(({ role }) => !ELSEWHERE.includes(role))
    .flatMap((zone) =>
      [
        ...allParts(zone.part).map(({ heading }) => heading),
        ...linesOf(zone.part).map(({ text }) => text),
      ]
        .flatMap((text) => text.replace(/\w+:\/\/\S+/g, '').split(/[.;] |。/))
        .map((text) => ({ text, isInHeader: isHeader(zone) })),
    )
  const branches = sentences.flatMap(({ text, isInHeader }) => {
    const names = branchesIn(text)
    if (names.length === 0 || mentions(text, 'notCurrent')) return []
    return names.map((name) => ({ name, isInHeader: isInHeader || TRUNK_AT_COMMIT.test(text) }))
  })
  // What follows a commit is mostly its subject, which says nothing of whether it is current.
  const commits = sentences.flatMap(({ text, isInHeader }) =>
    [...text.matchAll(COMMIT)]
      .filter(({ index }) => !mentions(text.slice(0, index), 'notCurrent'))
      .map(([name]) => ({ name, isInHeader })),
  )
  return { branches: branches.slice(0, MAX_WORDS), commits: commits.slice(0, MAX_WORDS) }
}

function branchesIn(text: string): string[] {
  const spelled = [...text.matchAll(BRANCH)].map(([, inCode, bare]) => inCode ?? bare ?? '')
  const isAboutGit = ABOUT_GIT.test(text) || TRUNK_AT_COMMIT.test(text)
  const trunks = isAboutGit ? (text.match(TRUNK) ?? []) : []
  return [...spelled, ...trunks.map((name) => name.toLowerCase())]
    .map((name) => name.replace(/^origin\//, ''))
    .filter((name) => isBranchName(name) && (isAboutGit || /[/_-]|^(?:main|master)$/.test(name)))
}
