// Text and queries pass through the same steps here. SQLite then only splits at ASCII punctuation.
import { foldCharacter, UNSPACED } from './fold-text'

const NON_ASCII_RUN = /[^\0-\x7f]+/g
const UNSPACED_RUN = new RegExp(`[${UNSPACED}]+`, 'gu')
const ENDS_UNSPACED = new RegExp(`[${UNSPACED}]$`, 'u')
const LANGUAGE_SIGN = /\+\+|#(?<=\b[cfCF]#)(?![A-Za-z0-9])/g

/** What the index holds for a text: its words and their parts, then each identifier whole. */
export function indexTerms(text: string): string {
  const wholes = new Set<string>()
  const parts = splitIdentifiers(prepare(withoutBase64(text)), wholes)
  return parts.concat([...wholes]).join(' ')
}

/** Terms that must follow each other in the index. */
export interface Phrase {
  terms: string[]
  /** The last term is one character of a script that is indexed in pairs. */
  needsPrefix: boolean
}

/** Each term costs a pass over its matches, and this many leave hardly a false one. */
const MAX_PHRASE_TERMS = 16

/** `GitHub` can stand in a text as `GitHub` or as `github`, so it gives two phrases. */
export function phrasesOf(text: string): Phrase[] {
  const whole = prepare(text)
  const split = splitIdentifiers(whole, new Set()).join(' ')
  return [...new Set([split, whole])].map(toPhrase).filter(({ terms }) => terms.length > 0)
}

function toPhrase(prepared: string): Phrase {
  const terms = prepared.toLowerCase().match(/[a-z0-9\u0080-\uffff]+/g) ?? []
  if (terms.length > MAX_PHRASE_TERMS)
    return { terms: terms.slice(0, MAX_PHRASE_TERMS), needsPrefix: false }
  const [beforeLast = '', last = ''] = ['', ...terms].slice(-2)
  if (!ENDS_UNSPACED.test(last)) return { terms, needsPrefix: false }
  // In the text the run may go on, so its closing character cannot be asked for.
  if (beforeLast !== last && beforeLast.endsWith(last)) {
    return { terms: terms.slice(0, -1), needsPrefix: false }
  }
  return { terms, needsPrefix: true }
}

/** The tests before each replacement take a fraction of its time, and most texts fail them. */
function prepare(text: string): string {
  const isAscii = Buffer.byteLength(text) === text.length
  const folded = isAscii ? text : text.replace(NON_ASCII_RUN, foldRun)
  if (!folded.includes('#') && !folded.includes('++')) return folded
  return folded.replace(LANGUAGE_SIGN, (sign) => (sign === '#' ? ' sharp ' : ' plusplus '))
}

function foldRun(run: string): string {
  if (run.length === 1 && run < '\u0e00') return foldCharacter(run)
  let folded = ''
  // Composing joins a kana or a Hangul syllable that was saved in pieces.
  for (const character of run.normalize('NFKC')) {
    folded += character < '\x80' ? character : foldCharacter(character)
  }
  return folded.replace(UNSPACED_RUN, inPairs)
}

/** Each character with the next, and the last alone, so that any stretch can be found. */
function inPairs(run: string): string {
  const characters = Array.from(run)
  return ` ${characters.map((character, at) => character + (characters[at + 1] ?? '')).join(' ')} `
}

function isInWord(text: string, at: number): boolean {
  const code = at >= 0 && at < text.length ? text.charCodeAt(at) : 0
  const lower = code | 0x20
  return (lower >= 0x61 && lower <= 0x7a) || (code >= 0x30 && code <= 0x39) || code >= 0x80
}

/** A capital after a small letter, or before one. The regular expression skips the rest fastest. */
const PART_START = /[A-Z](?:(?<=[a-z\x80-\uffff].)|(?<=[A-Z0-9].)(?=[a-z\x80-\uffff]))/g

/** Cuts the text inside `parseHTTPHeader` before each part, and collects the words it split. */
function splitIdentifiers(text: string, wholes: Set<string>): string[] {
  const parts: string[] = []
  let copied = 0
  let wordEnd = 0
  for (PART_START.lastIndex = 0; PART_START.test(text);) {
    const at = PART_START.lastIndex - 1
    parts.push(text.slice(copied, at))
    copied = at
    if (at < wordEnd) continue
    let wordStart = at
    while (isInWord(text, wordStart - 1)) wordStart--
    for (wordEnd = at; isInWord(text, wordEnd);) wordEnd++
    wholes.add(text.slice(wordStart, wordEnd))
  }
  parts.push(text.slice(copied))
  return parts
}

const MIN_BASE64_CHARS = 200

const isBase64At = (text: string, at: number): boolean =>
  isInWord(text, at) ? text.charCodeAt(at) < 0x80 : text[at] === '+' || text[at] === '/'

/** Every run long enough to count covers one of the probes, so most of the text is never looked at. */
function withoutBase64(text: string): string {
  let kept = ''
  let copied = 0
  for (let probe = MIN_BASE64_CHARS - 1; probe < text.length; probe += MIN_BASE64_CHARS) {
    let start = probe
    while (isBase64At(text, start - 1)) start--
    while (isBase64At(text, probe)) probe++
    if (probe - start < MIN_BASE64_CHARS) continue
    kept += `${text.slice(copied, start)} `
    copied = probe
  }
  return kept + text.slice(copied)
}
