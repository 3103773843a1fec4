import type { Change } from './events'

export interface SedInPlace {
  files: string[]
  /** Empty unless every script replaces one fixed text with another. */
  changes: Change[]
}

/** Reads the arguments of GNU or BSD sed, with null for one that is not known. No files without `-i`. */
export function readSedInPlace(args: readonly (string | null)[]): SedInPlace {
  const scripts: (string | null)[] = []
  const operands: (string | null)[] = []
  let flags = ''
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? null
    if (!arg?.startsWith('-')) {
      operands.push(arg)
      continue
    }
    const [name = '', ...value] = arg.split('=')
    // What follows `i` in a group of letters is the suffix of a backup.
    const letters = arg.startsWith('--') ? LONG_OPTIONS.get(name) : /^-([^i]*i?)/.exec(arg)?.[1]
    flags += letters ?? '?'
    if (/[ef]$/.test(letters ?? '')) {
      const script = value.length > 0 ? value.join('=') : (args[++at] ?? null)
      scripts.push(letters?.endsWith('e') ? script : null)
    }
    // BSD sed takes that suffix as a word of its own.
    if (/^-\w*i$/.test(arg) && /^(\.\w+)?$/.test(args[at + 1] ?? '?')) at++
  }
  if (scripts.length === 0) scripts.push(operands.shift() ?? null)
  const changes = scripts.map((script) => fixedSubstitution(script ?? '', /[Er]/.test(flags)))
  const isKnown = /^[ieEr]+$/.test(flags) && !changes.includes(null)
  return {
    files: flags.includes('i') ? operands.filter((file): file is string => !!file) : [],
    changes: isKnown ? changes.filter((change) => change !== null) : [],
  }
}

const LONG_OPTIONS = new Map([
  ['--in-place', 'i'],
  ['--expression', 'e'],
  ['--file', 'f'],
  ['--regexp-extended', 'E'],
])

/** A dot in the pattern is taken for itself, which is nearly always what it matched. */
function fixedSubstitution(script: string, isExtended: boolean): Change | null {
  const [, delimiter] = /^s([/|#,@!:~])/.exec(script) ?? []
  if (!delimiter) return null
  const fields = script.slice(2).split(new RegExp(`(?<!\\\\)[${delimiter}]`))
  const [pattern = '', replacement = '', flags] = fields
  if (fields.length !== 3 || pattern === '' || (flags !== '' && flags !== 'g')) return null
  const special = `[*^$${isExtended ? '+?(){}|' : ''}`
  const before = unescaped(pattern, special, `.]${delimiter}`)
  const after = unescaped(replacement, '&', `.${delimiter}`)
  return before === null || after === null ? null : { before, after, replacesAll: true }
}

/** Null if the text has a `special` character, or an escape of any but those and the `harmless`. */
function unescaped(text: string, special: string, harmless: string): string | null {
  let result = ''
  for (const [token] of text.matchAll(/\\?[^]/g)) {
    const character = token.slice(-1)
    const isFixed =
      token.length === 1 ? !special.includes(token) : (special + harmless).includes(character)
    if (!isFixed) return null
    result += character
  }
  return result
}
