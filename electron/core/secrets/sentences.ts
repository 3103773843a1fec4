import type { Span } from '../../../shared/models/basics'
import { captures, matchAt, matchesOf } from './captures'
import { LINKING_WORDS, PASSWORD_WORDS, TOKEN_WORDS } from './cue-words'
import { cuedPattern } from './cues'
import {
  isCode,
  isCommitId,
  isLiteral,
  isPasswordLike,
  isPlaceholder,
  isRandom,
  isTechnicalTerm,
  isUnwordly,
  isWordsAndNumber,
} from './values'

interface Word extends Span {
  value: string
  isQuoted: boolean
}

const REACH_AFTER = 90
const REACH_BEFORE = 50

const anyWord = (words: string[]): string =>
  words.join('|').replaceAll('<', '\\b').replaceAll('>', '(?!\\w)')
/** Its group holds a word for "password". The Korean one also begins the word for "encryption". */
const CUE = cuedPattern(
  [...PASSWORD_WORDS, ...TOKEN_WORDS].map((word) => word.replace(/[<>]/g, '')),
  new RegExp(
    `(${anyWord(PASSWORD_WORDS)})(?!화)|(?<!public |publishable )(?:${anyWord(TOKEN_WORDS)})(?!i[sz])`,
    'iy',
  ),
)
const LINK_AT_END = new RegExp(`(?:${LINKING_WORDS.join('|')})[\\s"'\`*“„«「]{0,5}$`, 'i')
/** Latin letters and ASCII signs, so that a value ends where Chinese or Japanese text goes on. */
const IN_WORD = String.raw`[!#-&(-_a-~\u00c0-\u024f]`
const RUN = new RegExp(`${IN_WORD}{4,}`, 'g')
const RUN_START = new RegExp(`(?<=(${IN_WORD}{0,60}))`, 'y')
const RUN_END = new RegExp(`${IN_WORD}{0,400}`, 'y')
const SENTENCE_BREAK = /[.!?。]\s|[。|]|(?<![:：]\s?)\n/
const OPENERS = /^[(*[]{1,4}/
const CLOSERS = /(?:[.,;:?)\]]|\*\*){1,6}$/
const QUOTE = /["'`“”„«»「」]/
const NEVER_IN_PASSWORD =
  /[()[\]{}<>\\|;,]|=(?!=?$)|^[\w-]{0,15}=|\*\*|%2[\dA-F]|^0x(?:[\da-f]{1,8}|[\da-f]{40})\b|^(?:SHA\d+|MD5):|^[a-z]+@[a-z.]+$|::|^-|^[@#.+~]/
/** What a password can be said to be: participles, adjectives and adverbs. */
const DESCRIBES =
  /(?:ed|en|ing|[ai]ble|ly|ive|al|ous|ful|less|[ae]nt|ary|ory|ic|ure|ect|id|where|text|er)$|^(?:un|in|non)|^(?:strong|secret|private|random|unique|simple|complex|enough|stale|broken|hidden|public|default|absent|preset|static|correct|obsolete|already|always|overkill|nullable|reset|short|blank)$/
const IDENTIFIER =
  /^[A-Z]{1,4}\d+$|^[\da-f]{8}-[\da-f]{4}-|^(?:toolu|msg|req|call)_|^sha\d+[-:]|^\d{4}-\d\d-\d\d/

/** Upper and lower case, a digit, and a sign that neither prose nor code puts inside a word. */
const UNMISTAKABLE =
  /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[A-Za-z\d][\w-]*(?:[!$&*^][\w!$%&*^#@-]+|[#@%][\w!$%&*^#@-]*[A-Za-z!][\w!$%&*^#@-]*|\d\d[!#$])$/
/** As in `maxRows*2`. */
const ARITHMETIC = /^[a-z]+(?:[A-Z][a-z]+)+[*&^]\d{1,3}$/
const HAS_NOISE = /\d[A-Za-z]|[A-Za-z]\d|[a-z][A-Z]{2}[a-z][A-Z]/
const SIGN_IN_WORD = /[!#$%&*@^](?<=[A-Za-z\d].)[\w!#$%&*@^-]*/g

const SPACED_SLASH = cuedPattern([' / '], / \/ /y)
/** As in "log in with ana@example.com / …". */
const LOGIN_PAIR =
  /\b(?:log ?in|sign ?in|credentials|creds|account)\b[^\r\n/]{0,30}?[\w.@+-]{2,60}`? \/ `?([^\s`]{5,60}?)(?=\)?[.,]?(?:[\s`]|$))/dgi

/** Password-like words near a word for "password" or "key", and unmistakable ones anywhere. */
export function inSentences(text: string): Span[] {
  const nearCues = CUE(text).flatMap((cue) => {
    const cueEnd = cue.index + cue[0].length
    // Part of an identifier, or a name in code.
    if (/^[a-z]{0,9}(?:[A-Z_(.][A-Za-z]|[,;)\]}(]\s*\n)/.test(text.slice(cueEnd, cueEnd + 12)))
      return []
    const around = text.slice(Math.max(0, cue.index - REACH_BEFORE), cueEnd + REACH_AFTER)
    if (cue[1] === undefined && !HAS_NOISE.test(around)) return []
    const words = wordsBetween(text, cue.index - REACH_BEFORE, cueEnd + REACH_AFTER)
    return [
      ...words.filter((word) => isSecretNear(text, word, cue)),
      ...passphraseAfter(text, cue),
      ...announcedAfter(text, cue),
    ]
  })
  const unmistakable = matchesOf(text, SIGN_IN_WORD).flatMap(({ index }) =>
    wordsBetween(text, index, index + 1).filter((word) => isUnmistakable(text, word)),
  )
  const logins =
    SPACED_SLASH(text).length > 0
      ? captures(matchesOf(text, LOGIN_PAIR), (value) => isLiteral(value) && isPasswordLike(value))
      : []
  return [...nearCues, ...unmistakable, ...logins]
}

/** As in a branch's or a file's name. */
const isInMiddleOfName = (text: string, start: number, end: number): boolean =>
  /^s?-[a-z]/.test(text.slice(end, end + 3)) &&
  /\w[-/]$/.test(text.slice(Math.max(0, start - 2), start))

/** The whole words that reach into a stretch. */
function wordsBetween(text: string, from: number, to: number): Word[] {
  const at = Math.max(0, from)
  const start = at - (matchAt(text, RUN_START, at)?.[1]?.length ?? 0)
  const end = Math.min(text.length, to)
  const stretch = text.slice(start, end + (matchAt(text, RUN_END, end)?.[0].length ?? 0))
  return matchesOf(stretch, RUN).map((run) => trimmedWord(text, run[0], start + run.index))
}

const ANNOUNCED = / [\w @.'-]{1,60}: +(\S{8,64})(?=[ \t]*(?:$|\r?\n))/dy

/** A program prints "A password was made for root: …", with any sign in it. */
function announcedAfter(text: string, cue: RegExpExecArray): Span[] {
  const match = cue[1] === undefined ? null : matchAt(text, ANNOUNCED, cue.index + cue[0].length)
  const isMixed = (value: string): boolean =>
    [/[a-z]/, /[A-Z]/, /\d/].every((sort) => sort.test(value)) && isUnwordly(value)
  return captures(
    match ? [match] : [],
    (value) => isMixed(value) && isLiteral(value) && !isCode(value),
  )
}

const QUOTED_WORDS = /^( [\p{L} ]{1,40})["“„«]([^\s"“”»][^"“”»\n]{3,70})["“”»]/u

/** Several words in quotes after "the password is". */
function passphraseAfter(text: string, cue: RegExpExecArray): Span[] {
  const from = cue.index + cue[0].length
  const [, between = '', phrase = ''] = QUOTED_WORDS.exec(text.slice(from, from + 120)) ?? []
  if (cue[1] === undefined || !phrase.includes(' ') || !LINK_AT_END.test(between)) return []
  const start = from + between.length + 1
  return [{ start, end: start + phrase.length }]
}

function trimmedWord(text: string, run: string, index: number): Word {
  const opened = run.replace(OPENERS, '')
  const value = opened.replace(CLOSERS, '')
  const start = index + run.length - opened.length
  const end = start + value.length
  const isQuoted = QUOTE.test(text.charAt(start - 1)) && QUOTE.test(text.charAt(end))
  return { value, start, end, isQuoted }
}

function isSecretNear(text: string, word: Word, cue: RegExpExecArray): boolean {
  const cueEnd = cue.index + cue[0].length
  const isAfter = cueEnd <= word.start
  const [from, to] = isAfter ? [cueEnd, word.start] : [word.end, cue.index]
  if (to < from || to - from > (isAfter ? REACH_AFTER : REACH_BEFORE)) return false
  const between = text.slice(from, to)
  // Code puts names near each other without saying anything about them.
  if (SENTENCE_BREAK.test(between) || /[{}[\];=]|\w\(|", ?"|^[\w-]*[_.(/]\w/.test(between))
    return false
  const { value } = word
  // It labels the line, as the scope of a commit message does.
  if (!isAfter && between.startsWith(': ') && !isRandom(value)) return false
  if (NEVER_IN_PASSWORD.test(value) || isPlaceholder(value)) return false

  const isStated =
    isAfter && (LINK_AT_END.test(between) || /^[a-z]{0,4}[\s"'`]{1,3}$/.test(between))
  if (!isStated && isInMiddleOfName(text, cue.index, cueEnd)) return false
  // With a dot in it, such a password would pass for a host or a member.
  const isChosen = isStated && cue[1] !== undefined && isWordsAndNumber(value)
  if (!isChosen && (isCode(value) || !isLiteral(value))) return false
  if (!isStated && (isCommitId(value) || IDENTIFIER.test(value))) return false
  if (cue[1] === undefined) {
    if (value.length >= 16 && isRandom(value)) return true
    return isStated && value.length >= 10 && isUnwordly(value) && !/[/:]/.test(value)
  }
  // One also pins a version, wires a pin, and runs `pwd`.
  const isAboutSomethingElse =
    /^(?:pin|pwd)$/i.test(cue[0]) && !/^\d+$/.test(value) && !/^(?: is |: )\W*$/.test(between)
  if (isAboutSomethingElse) return false
  if (isChosen || (value.length >= 6 && /[A-Za-z]/.test(value) && isOdd(value))) return true
  return isStated && LINK_AT_END.test(between) && isStatedPassword(text, word, between)
}

/** Holds a digit or sign where a word would not, other than as a reference or a sentence's end. */
function isOdd(value: string): boolean {
  // The name of a host or a cluster.
  if (/^[a-z\d]+(?:-[a-z\d]+){2,}$/.test(value)) return isRandom(value)
  if (/^[\w./-]+(?:#\d+|@v?[\d.]+)$|^[A-Za-z]+[!*+]+$|\/.*\//.test(value)) return isRandom(value)
  return isUnwordly(value) || isRandom(value)
}

/** After "the password is", a number, a quoted word, a chain of words or a last word is the password. */
function isStatedPassword(text: string, { value, end, isQuoted }: Word, between: string): boolean {
  if (/^\d{4,}$/.test(value)) return true
  const parts = value.split(/[-_]/)
  if (parts.some(isTechnicalTerm) || /^\d|^[A-Z]+-\d+$/.test(value)) return false
  if (isQuoted)
    return /^[a-z\d-]{6,}$/.test(value) && !/[:="'`].*[:="'`].*["'`]$|\bto\W*$/.test(between)
  if (/\d/.test(value) && (parts.length > 1 || /^[A-Z][a-z]+#/.test(value))) return true
  if (parts.length === 1) {
    const endsClause = /^(?:[.,;!]?[ \t]*(?:$|\r?\n)|[.,;!] )/.test(text.slice(end, end + 8))
    return endsClause && between === ' is ' && /^[a-z]{6,}$/.test(value) && !DESCRIBES.test(value)
  }
  return parts.length >= 3 && !value.includes('_') && parts.every((part) => part.length >= 4)
}

function isUnmistakable(text: string, { value, start }: Word): boolean {
  if (value.length < 8 || value.length > 40 || !UNMISTAKABLE.test(value)) return false
  if (ARITHMETIC.test(value)) return false
  const isInProse = /(?:^|[^!-~])["'`]?$/.test(text.slice(Math.max(0, start - 2), start))
  return isInProse && !NEVER_IN_PASSWORD.test(value) && isLiteral(value)
}
