import { withoutComments } from './comments'

/** Words and operators. Quotes, brackets, commas and semicolons are left to formatters. */
const TOKEN = /[\p{L}\p{N}_$]+|[^\s\p{L}\p{N}_$'"`,;(){}]/gu
const WORD_CHARACTER = /[\p{L}\p{N}_$]/u
const BINARY_SAMPLE_BYTES = 8000

/** One content of one file, and the views of it that comparisons need. */
export class Source {
  readonly path: string
  /** With LF line ends. Empty if the file is opaque. */
  readonly text: string
  /** Why nothing can be said about the content. */
  readonly opaque: 'binary' | 'too-large' | null
  #code?: string[]
  #keys?: string[]
  #counts?: Map<string, number>
  #flow?: string

  constructor(path: string, text: string, opaque: Source['opaque'] = null) {
    this.path = path
    this.text = text
    this.opaque = opaque
  }

  static of(path: string, bytes: Buffer): Source {
    if (bytes.subarray(0, BINARY_SAMPLE_BYTES).includes(0)) return new Source(path, '', 'binary')
    return new Source(path, new TextDecoder().decode(bytes).replaceAll('\r\n', '\n'))
  }

  /** The lines, with comments blanked. */
  get code(): string[] {
    return (this.#code ??= withoutComments(this.path, this.text.split('\n')))
  }

  /** For each line, what is left when layout is ignored. Empty for a line that says nothing. */
  get keys(): string[] {
    return (this.#keys ??= this.code.map(keyOf))
  }

  /** How often each key occurs. */
  get counts(): Map<string, number> {
    if (this.#counts) return this.#counts
    const counts = new Map<string, number>()
    for (const key of this.keys) if (key) counts.set(key, (counts.get(key) ?? 0) + 1)
    return (this.#counts = counts)
  }

  /** All keys in a row, so that a line is found again after it was wrapped or joined. */
  get flow(): string {
    return (this.#flow ??= flowOf(this.keys))
  }

  count(key: string): number {
    return this.counts.get(key) ?? 0
  }

  has(key: string): boolean {
    return this.counts.has(key) || this.flow.includes(` ${key} `)
  }
}

function keyOf(line: string): string {
  return WORD_CHARACTER.test(line) ? (line.match(TOKEN) ?? []).join(' ') : ''
}

export function flowOf(keys: readonly string[]): string {
  return ` ${keys.filter(Boolean).join(' ')} `
}

const MAX_SAMPLED_LINES = 300

/** The share of the keys that pass. Long lists are sampled, since each test may scan a file. */
export function shareOf(keys: readonly string[], passes: (key: string) => boolean): number {
  const step = Math.ceil(keys.length / MAX_SAMPLED_LINES)
  const sample = keys.filter((key, index) => key && index % step === 0)
  return sample.length === 0 ? 1 : sample.filter(passes).length / sample.length
}

/** The share of the older file's lines that the newer one still has. */
export function shareKept(older: Source, newer: Source): number {
  return shareOf([...older.counts.keys()], (key) => newer.has(key))
}

/** True if only layout or comments differ. */
export function isSameCode(one: Source, other: Source): boolean {
  return one.text === other.text || one.flow === other.flow
}
