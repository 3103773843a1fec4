// Words that may be a branch or a commit although no label says so. Only the repository can tell.
import type { GitWord, GitWords } from '../dialect'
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
  /\b(?:git|branch|head|commit|push|tip\b|origin)|\b(?:on|at) (?:main|master)\b[.,;)]|(?:main|master)\W{1,4}[\da-f]{7}/i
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
  const wordsIn = (find: (text: string) => string[]): GitWord[] =>
    sentences
      .flatMap(({ text, isInHeader }) => {
        const names = find(text)
        const isCurrent = names.length > 0 && !mentions(text, 'notCurrent')
        return isCurrent ? names.map((name) => ({ name, isInHeader })) : []
      })
      .slice(0, MAX_WORDS)
  return { branches: wordsIn(branchesIn), commits: wordsIn((text) => text.match(COMMIT) ?? []) }
}

function branchesIn(text: string): string[] {
  const spelled = [...text.matchAll(BRANCH)].map(([, inCode, bare]) => inCode ?? bare ?? '')
  const trunks = ABOUT_GIT.test(text) ? (text.match(TRUNK) ?? []) : []
  return [...spelled, ...trunks.map((name) => name.toLowerCase())]
    .map((name) => name.replace(/^origin\//, ''))
    .filter(isBranchName)
}
