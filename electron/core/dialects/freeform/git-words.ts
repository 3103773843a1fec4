// Words that may be the branch or the commit, although no label in the header says so.
import type { HandoffContent } from '../../../../shared/models/handoff'
import type { GitWord } from '../dialect'
import { isBranchName } from '../values/git'
import { mentions } from '../vocabulary/phrases'
import type { Role } from '../vocabulary/roles'
import { atLeast, type Candidate, choose, cluesIf } from './choose'
import type { Fact } from './facts'
import { contextClues, type Sentence } from './git-context'

const MAX_WORDS = 100
const MAX_LENGTH_BEFORE = 100
const COMMIT = /(?<![\w/#-])(?=[a-f]*\d)[\da-f]{7,64}(?![\w/-]|\.\w|:[\w.])/g
/** In backticks, spelled like no ordinary word, or a trunk's name. */
const BRANCH =
  /`([^`\s]+)`|(?<![\w`/.-])(\w[\w.]*[/_-][\w./+-]*\w|(?:main|master|develop|trunk)(?![\w/-]|\.\w))/g
const TRUNK = /^(?:main|master|trunk|dev|develop)$/
const TOPIC =
  /^(?:feat|feature|fix|bugfix|hotfix|chore|refactor|release|claude|codex|cursor|agent)[/-]/
const ABOUT_GIT = /\b(?:git|head|commit|push|merge|tip\b|origin|checkout|repo)|[\da-f]{7}/i
/** A compact date, or the number of a build or a migration. Few commits have so many digits alone. */
const NUMBER = /^(?:20\d\d[01]\d[0-3]\d|\d{10,})$/
/** A commit to go back to, or the head of something else, such as the migrations. */
const CALLS_ANOTHER =
  /(?<![\w/-])(?:(?:reset|revert|upstream|alembic|migration) HEAD|back to|pinned to|that worked|broken since)\b[^,(]{0,20}$|\bHEAD was\W*$/i
/** "Trace id", "container". */
const NAMES_ID = /(?<!commit )\b(?:id|container|image|digest|checksum)\W{1,4}$/i
/** Says where the branch before it came from. */
const ORIGIN = /\b(?:based on|branche[ds] (?:from|off))\b.*/i
/** "HEAD is", "Latest code commit before this note:" and "`main` @", before a commit. */
const CALLS_CURRENT =
  /\bHEAD\b[\w ]{0,30}\W{0,8}$|\b[Ll]a(?:te)?st (?:\w+ )?commit[\w ]{0,40}\W{1,8}$|(?<!upstream\/)\b(?:main|master|develop)\W{0,4}(?:@|=|(?:is )?at(?: commit)?)\W{0,4}$/

const having = (words: GitWord[], ...wanted: string[]): GitWord[] =>
  words.filter(({ clues }) => wanted.every((start) => clues.some((clue) => clue.startsWith(start))))

/** Where the points choose none, the one topic branch that git knows still counts. */
export function branchFrom(words: GitWord[]): string | null {
  const known = having(words, 'git: a branch').filter(
    ({ name, clues }) =>
      !TRUNK.test(name) &&
      /[/_-]/.test(name) &&
      (clues.includes('in the header') || clues.includes('in a table')),
  )
  const [only = null, ...others] = new Set(known.map(({ name }) => name))
  return choose('branch', orNone(words))?.name ?? (others.length === 0 ? only : null)
}

export function commitFrom(
  words: GitWord[],
): Pick<HandoffContent, 'commit' | 'isCommitUnlabelled'> {
  // A commit that the file names as such may be missing here. Any other word is then some other id.
  const possible = words.filter(
    ({ clues }) =>
      !clues.includes('git: no commit') ||
      clues.includes('called current') ||
      clues.includes('labelled commit'),
  )
  // The newest commit of a log says how things stand.
  const word =
    choose('commit', orNone(possible)) ??
    having(words, 'git: the newest', 'under a heading on the log')[0]
  if (!word) return { commit: null }
  return {
    commit: word.name,
    ...(!word.clues.includes('called current') && { isCommitUnlabelled: true }),
  }
}

const orNone = (words: GitWord[]): Candidate<GitWord>[] => [
  { value: null, clues: ['none'] },
  ...words.map((word) => ({ value: word, clues: word.clues })),
]

export function branchWords(sentences: Sentence[], facts: Fact[]): GitWord[] {
  const words = firstWords(sentences, (sentence) =>
    [...sentence.text.matchAll(BRANCH)].slice(0, MAX_WORDS).flatMap((match) => {
      const [, inCode, bare = ''] = match
      const name = (inCode ?? bare).replace(/^origin\/|\.{3}.*/g, '')
      if (!isBranchName(name) || /\.[a-z]{1,4}$|^[\da-f]{7,}$|^20\d\d/.test(name)) return []
      if (isNotCurrent(sentence.text, match)) return []
      const context = contextClues(sentence, match)
      const isPlain = TRUNK.test(name) || TOPIC.test(name)
      const isNamed = context.some((clue) => clue.endsWith(' branch'))
      if (!isPlain && !isNamed && !ABOUT_GIT.test(sentence.text)) return []
      const clues = cluesIf({
        'in backticks': inCode !== undefined,
        trunk: TRUNK.test(name),
        'named like a topic': TOPIC.test(name),
        'has a slash': name.includes('/'),
        'of the remote': match[0].includes('origin/'),
        'beside a commit': /[\da-f]{7}/.test(sentence.text),
        labelled: labelsOf(name, sentence, facts).includes('branch'),
      })
      // A trunk is named for many reasons, so its surroundings count in their own way.
      const ofTrunk = TRUNK.test(name)
        ? context.filter((clue) => !clue.includes('hint')).map((clue) => `trunk: ${clue}`)
        : []
      return { name, clues: [...context, ...clues, ...ofTrunk] }
    }),
  )
  return withRivals(words)
}

export function commitWords(sentences: Sentence[], facts: Fact[]): GitWord[] {
  const words = firstWords(sentences, (sentence) =>
    [...sentence.text.matchAll(COMMIT)].slice(0, MAX_WORDS).flatMap((match, at, all) => {
      const [name] = match
      const before = sentence.text.slice(Math.max(match.index - MAX_LENGTH_BEFORE, 0), match.index)
      if (NUMBER.test(name) || CALLS_ANOTHER.test(before) || NAMES_ID.test(before)) return []
      const context = contextClues(sentence, match)
      const [role] = labelsOf(name, sentence, facts)
      const clues = cluesIf({
        'called current':
          role === 'head' ||
          role === 'updated' ||
          CALLS_CURRENT.test(before) ||
          context.includes('right after head') ||
          /^`? \(HEAD\b/.test(sentence.text.slice(match.index + name.length)),
        'after a branch': /(?:\b(?:main|master|develop)|\w[/-]\w+)\W{1,8}(?:at )?\W{0,2}$/.test(
          before,
        ),
        'only digits': /^\d+$/.test(name),
        'one of several': all.length > 1,
        'not the first of them': at > 0,
      })
      return { name, clues: [...context, ...clues, role ? `labelled ${role}` : 'unlabelled'] }
    }),
  )
  return withRivals(words)
}

/** The roles of the labels in this sentence whose value holds the word. */
const labelsOf = (word: string, { text, line }: Sentence, facts: Fact[]): Role[] =>
  facts.flatMap((fact) =>
    fact.line >= line && fact.value.includes(word) && text.includes(fact.value.slice(0, 20))
      ? fact.role
      : [],
  )

/** "The base branch is main", "`spike` was deleted". The name itself may hold any word. */
function isNotCurrent(text: string, { index, 0: word }: RegExpExecArray): boolean {
  const end = index + word.length
  const before = text.slice(Math.max(end - 60, 0), index)
  const after = text
    .slice(end, end + 30)
    .replace(ORIGIN, '')
    .slice(0, 16)
  return mentions(before, 'notCurrent') || mentions(after, 'notCurrent')
}

function firstWords(sentences: Sentence[], wordsIn: (sentence: Sentence) => GitWord[]): GitWord[] {
  const words: GitWord[] = []
  for (const sentence of sentences) {
    if (words.length >= MAX_WORDS) break
    words.push(...wordsIn(sentence))
  }
  return words.slice(0, MAX_WORDS)
}

/** Adds how each word stands among the others. */
function withRivals(words: GitWord[]): GitWord[] {
  const current = new Set(
    words.flatMap(({ name, clues }) => (clues.includes('called current') ? name : [])),
  )
  const names = words.map(({ name }) => name)
  const distinct = [...new Set(names)]
  return words.map(({ name, clues }) => ({
    name,
    clues: [
      ...clues,
      ...atLeast('words called current', current.size, 2),
      ...atLeast('others before it', distinct.indexOf(name), 1, 3),
      ...atLeast('others', distinct.length - 1, 1, 3, 8),
      ...atLeast('mentions', names.filter((other) => other === name).length, 2, 3),
    ],
  }))
}
