// Text and queries pass through the same steps here. SQLite then only splits at ASCII punctuation.
import { foldCharacter, UNSPACED } from './fold'

const NON_ASCII_RUN = /[^\0-\x7f]+/g
const UNSPACED_RUN = new RegExp(`[${UNSPACED}]+`, 'gu')
const ENDS_UNSPACED = new RegExp(`[${UNSPACED}]$`, 'u')
const LANGUAGE_SIGN = /\+\+|#(?<=\b[cfCF]#)(?![A-Za-z0-9])/g

/** What the index holds for a text: its words and their parts, then each identifier whole. */
export function indexTerms(text: string): string {
  const wholes = new Set<string>()
  const parts = splitIdentifiers(prepare(withoutBase64(text)), wholes)
  return wholes.size === 0 ? parts : `${parts} ${[...wholes].join(' ')}`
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
  const split = splitIdentifiers(whole, new Set())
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

function prepare(text: string): string {
  return text
    .replace(NON_ASCII_RUN, foldRun)
    .replace(LANGUAGE_SIGN, (sign) => (sign === '#' ? ' sharp ' : ' plusplus '))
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

const [OTHER, LOWER, UPPER, DIGIT] = [0, 1, 2, 3]

function kindAt(text: string, at: number): number {
  const code = at < text.length ? text.charCodeAt(at) : 0
  if (code >= 0x61) return code <= 0x7a || code >= 0x80 ? LOWER : OTHER
  if (code >= 0x41) return code <= 0x5a ? UPPER : OTHER
  return code >= 0x30 && code <= 0x39 ? DIGIT : OTHER
}

/** Puts a space inside `parseHTTPHeader` before each part, and collects the words it split. */
function splitIdentifiers(text: string, wholes: Set<string>): string {
  let result = ''
  let copied = 0
  let wordStart = 0
  let previous = OTHER
  for (let at = 0; at <= text.length; at++) {
    const kind = kindAt(text, at)
    if (kind === OTHER) {
      if (copied > wordStart) wholes.add(text.slice(wordStart, at))
      wordStart = at + 1
    } else if (kind === UPPER && previous !== OTHER) {
      if (previous === LOWER || kindAt(text, at + 1) === LOWER) {
        result += `${text.slice(copied, at)} `
        copied = at
      }
    }
    previous = kind
  }
  return result + text.slice(copied)
}

const MIN_BASE64_CHARS = 200

const isBase64At = (text: string, at: number): boolean =>
  at >= 0 &&
  (kindAt(text, at) === OTHER ? text[at] === '+' || text[at] === '/' : text.charCodeAt(at) < 0x80)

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
