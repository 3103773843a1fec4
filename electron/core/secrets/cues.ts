// Every transcript is searched as it is indexed, and a hook must not wait for patterns to compile.
// So one pass finds the words with which any pattern can start, and a pattern is tried only there.
import { matchAt } from './captures'

/** The matches of a pattern in a text, in order. None overlaps the one before. */
export type CuedPattern = (text: string) => readonly RegExpExecArray[]

const NO_MATCHES: readonly RegExpExecArray[] = []

interface Cue {
  word: string
  pattern: RegExp
}

/** A hash holds the last five bits of three characters, which are the same in either case. */
const HASH_BITS = 0x7fff
const roll = (hash: number, code: number): number => ((hash << 5) | (code & 31)) & HASH_BITS
const bitFor = (code: number): number => 1 << (code & 31)

/** By the hash of a word's start: a bit for each character that can come fourth. */
const fourths = new Int32Array(HASH_BITS + 1)
const cuesByHash = new Map<number, Cue[]>()
/** The patterns ask about the same text in turn. */
let lastPass: { text: string; places: Map<RegExp, number[]> } | null = null

/** `pattern` is sticky, and each of its matches starts with one of `words`, in any case. */
export function cuedPattern(words: readonly string[], pattern: RegExp): CuedPattern {
  for (const word of words) addCue({ word: word.toLowerCase(), pattern })
  lastPass = null
  return (text) => {
    if (lastPass?.text !== text) lastPass = { text, places: placesOfCues(text) }
    // Another string of the same letters would be compared in full for every pattern.
    else lastPass.text = text
    const places = lastPass.places.get(pattern)
    if (!places) return NO_MATCHES
    const matches: RegExpExecArray[] = []
    let end = 0
    for (const place of places) {
      const match = place < end ? null : matchAt(text, pattern, place)
      if (!match) continue
      matches.push(match)
      end = place + match[0].length
    }
    return matches
  }
}

function addCue(cue: Cue): void {
  const { word } = cue
  const firsts = new Set([word.charCodeAt(0) & 31, word.toUpperCase().charCodeAt(0) & 31])
  for (const first of firsts) {
    // Any character can follow a word of two.
    for (let third = 0; third < (word.length > 2 ? 1 : 32); third++) {
      const hash = roll(
        roll(first, word.charCodeAt(1)),
        word.length > 2 ? word.charCodeAt(2) : third,
      )
      fourths[hash] = (fourths[hash] ?? 0) | (word.length > 3 ? bitFor(word.charCodeAt(3)) : -1)
      cuesByHash.set(hash, [...(cuesByHash.get(hash) ?? []), cue])
    }
  }
}

/** One byte for each character: a loop over bytes is several times faster than one over a string. */
const scratch = Buffer.allocUnsafe(16 * 1024)

function placesOfCues(text: string): Map<RegExp, number[]> {
  const places = new Map<RegExp, number[]>()
  // Each stretch repeats the last three characters of the one before, which a word may start with.
  for (let from = 0; from < text.length - 3; from += scratch.length - 3) {
    const length = scratch.write(text.slice(from, from + scratch.length), 'latin1')
    for (let at = nextCue(scratch, 0, length); at >= 0; at = nextCue(scratch, at + 1, length))
      notePlace(places, text, from + at, hashAt(scratch, at))
  }
  return places
}

const hashAt = (bytes: Buffer, at: number): number =>
  roll(roll((bytes[at] ?? 0) & 31, bytes[at + 1] ?? 0), bytes[at + 2] ?? 0)

/** Where the next four bytes stand that may start a word, or -1. */
function nextCue(bytes: Buffer, from: number, length: number): number {
  for (let at = from + 3, hash = hashAt(bytes, from); at < length; at++) {
    const code = bytes[at] ?? 0
    if ((fourths[hash] ?? 0) & bitFor(code)) return at - 3
    hash = roll(hash, code)
  }
  return -1
}

function notePlace(places: Map<RegExp, number[]>, text: string, at: number, hash: number): void {
  for (const { word, pattern } of cuesByHash.get(hash) ?? []) {
    if (text.slice(at, at + word.length).toLowerCase() !== word) continue
    const earlier = places.get(pattern)
    if (earlier) earlier.push(at)
    else places.set(pattern, [at])
  }
}
