import type { Span } from '../../../shared/models/basics'
import { matchesOf } from './captures'
import { LINKING_WORDS, PASSWORD_WORDS, TOKEN_WORDS } from './cue-words'
import { isCode, isCommitId, isLiteral, isRandom, isTechnicalTerm, isUnwordly } from './values'

interface Word extends Span {
  value: string
  isQuoted: boolean
}

const REACH_AFTER = 90
const REACH_BEFORE = 50

const CUE = new RegExp(`(${PASSWORD_WORDS.join('|')})|${TOKEN_WORDS.join('|')}`, 'gi')
const LINK_AT_END = new RegExp(`(?:${LINKING_WORDS.join('|')})[\\s"'\`*“„«「]{0,5}$`, 'i')
/** Latin letters and ASCII signs, so that a value ends where Chinese or Japanese text goes on. */
const RUN = /[!#-&(-_a-~\u00c0-\u024f]{4,}/g
const SENTENCE_BREAK = /[.!?。]\s|[。|]|(?<![:：]\s?)\n/
const OPENERS = /^[(*[]{1,4}/
const CLOSERS = /(?:[.,;:?)\]]|\*\*){1,6}$/
const QUOTE = /["'`“”„«»「」]/
const NEVER_IN_PASSWORD =
  /[()[\]{}<>\\|;,]|=(?!=?$)|^[\w-]{0,15}=|\*\*|%2[\dA-F]|^0x[\da-f]{1,8}\b|::|^-|^[@#.+~]/
const IDENTIFIER = /^[\da-f]{8}-[\da-f]{4}-|^(?:toolu|msg|req|call)_|^sha\d+[-:]|^\d{4}-\d\d-\d\d/

/** Upper and lower case, a digit, and a sign that neither prose nor code puts inside a word. */
const UNMISTAKABLE =
  /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[A-Za-z\d][\w-]*(?:[!$&*^][\w!$%&*^#@-]+|[#@%][\w!$%&*^#@-]*[A-Za-z!][\w!$%&*^#@-]*|\d\d[!#$])$/
const HAS_SIGN = /[A-Za-z\d][!#$%&*@^]/

/** Password-like words near a word for "password" or "key", and unmistakable ones anywhere. */
export function inSentences(text: string): Span[] {
  const cues = matchesOf(text, CUE)
  if (cues.length === 0 && !HAS_SIGN.test(text)) return []
  let next = 0
  const words = matchesOf(text, RUN).flatMap((run) => {
    const word = wordOf(text, run)
    while ((cues[next]?.index ?? Infinity) < word.start) next++
    // Two cues back, for "the password of the token service".
    const near = cues.slice(Math.max(0, next - 2), next + 1)
    const isSecret = near.some((cue) => isSecretNear(text, word, cue)) || isUnmistakable(text, word)
    return isSecret ? { start: word.start, end: word.end } : []
  })
  return [...words, ...cues.flatMap((cue) => passphraseAfter(text, cue))]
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

function wordOf(text: string, { 0: run, index }: RegExpExecArray): Word {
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
  if (NEVER_IN_PASSWORD.test(value) || isCode(value) || !isLiteral(value)) return false

  const isStated =
    isAfter && (LINK_AT_END.test(between) || /^[a-z]{0,4}[\s"'`]{1,3}$/.test(between))
  if (!isStated && (isCommitId(value) || IDENTIFIER.test(value))) return false
  if (cue[1] === undefined) {
    if (value.length >= 16 && isRandom(value)) return true
    return isStated && value.length >= 10 && isUnwordly(value) && !/[/:]/.test(value)
  }
  if (value.length >= 6 && /[A-Za-z]/.test(value) && isOdd(value)) return true
  return isStated && LINK_AT_END.test(between) && isStatedPassword(word, between)
}

/** Holds a digit or sign where a word would not, other than as a reference or a sentence's end. */
function isOdd(value: string): boolean {
  if (/^[\w./-]+(?:#\d+|@v?[\d.]+)$|^[A-Za-z]+[!*+]+$|\/.*\//.test(value)) return isRandom(value)
  return isUnwordly(value) || isRandom(value)
}

/** After "the password is", a number, a quoted word or a chain of words is the password. */
function isStatedPassword({ value, isQuoted }: Word, between: string): boolean {
  if (/^\d{4,}$/.test(value)) return true
  const parts = value.split(/[-_]/)
  if (parts.some(isTechnicalTerm) || /^\d|^[A-Z]+-\d+$/.test(value)) return false
  if (isQuoted)
    return /^[a-z\d-]{6,}$/.test(value) && !/[:="'`].*[:="'`].*["'`]$|\bto\W*$/.test(between)
  if (parts.length > 1 && /\d/.test(value)) return true
  return parts.length >= 3 && !value.includes('_') && parts.every((part) => part.length >= 4)
}

function isUnmistakable(text: string, { value, start }: Word): boolean {
  if (value.length < 8 || value.length > 40 || !UNMISTAKABLE.test(value)) return false
  const isInProse = /(?:^|[^!-~])["'`]?$/.test(text.slice(Math.max(0, start - 2), start))
  return isInProse && !NEVER_IN_PASSWORD.test(value) && isLiteral(value)
}
