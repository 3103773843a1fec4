// Every transcript is searched as it is indexed, and each pattern that runs over a whole text costs
// as much as parsing it. So one pass finds where a first word of any pattern may stand.

/** A hash holds the last five bits of three characters, which are the same in either case. */
const HASH_BITS = 0x7fff
const roll = (hash: number, code: number): number => ((hash << 5) | (code & 31)) & HASH_BITS
const bitFor = (code: number): number => 1 << (code & 31)

/** By the hash of a word's start: a bit for each character that can come fourth. */
type Starts = Int32Array

const allStarts: Starts = new Int32Array(HASH_BITS + 1)
/** The finders ask about the same text in turn. */
let lastPass: { text: string; places: number[] } | null = null

/** Gives the places at which one of these lower-case words may start, in any case. */
export function cueFinder(words: readonly string[]): (text: string) => number[] {
  const starts: Starts = new Int32Array(HASH_BITS + 1)
  for (const word of words.flatMap((one) => [one, one.charAt(0).toUpperCase() + one.slice(1)])) {
    addStart(starts, word)
    addStart(allStarts, word)
  }
  lastPass = null
  return (text) => {
    if (lastPass?.text !== text) lastPass = { text, places: placesOfAnyCue(text) }
    return lastPass.places.filter(
      (at) => (starts[hashAt(text, at)] ?? 0) & bitFor(text.charCodeAt(at + 3)),
    )
  }
}

const hashAt = (text: string, at: number): number =>
  roll(roll(roll(0, text.charCodeAt(at)), text.charCodeAt(at + 1)), text.charCodeAt(at + 2))

function addStart(starts: Starts, word: string): void {
  const fourths = word.length > 3 ? bitFor(word.charCodeAt(3)) : -1
  for (let third = 0; third < (word.length > 2 ? 1 : 32); third++) {
    const hash = hashAt(word + String.fromCharCode(third), 0)
    starts[hash] = (starts[hash] ?? 0) | fourths
  }
}

function placesOfAnyCue(text: string): number[] {
  // One byte for each character: a loop over bytes is several times faster than one over a string.
  const bytes = Buffer.from(text, 'latin1')
  const places: number[] = []
  for (let at = 0, hash = 0; at < bytes.length; at++) {
    const code = bytes[at] ?? 0
    if ((allStarts[hash] ?? 0) & bitFor(code) && at >= 3) places.push(at - 3)
    hash = roll(hash, code)
  }
  return places
}
