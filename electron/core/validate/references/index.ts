import type { Name, Reference } from './model'
import { namesOfWord, pathOf, rangeOf, scriptsIn, symbolOf } from './names'
import { stanceOf } from './stance'

export type * from './model'

/** Bounds the work for one item, however long it is. */
const MAX_ITEM_CHARS = 4000
const CONTEXT_CHARS = 160

const LINK = /\[([^[\]]{0,300})\]\(([^()\s]{1,500})\)/g
const URL = /\b[a-z]{2,12}:\/\/[^\s`)>]+|~~[^~]{1,500}~~/g
/** Prose in Chinese, Japanese and Korean runs up against a name with no space. */
const WORD = /[\p{Script=Latin}\d_$@~./\\[(#][\p{Script=Latin}\d_$@~./\\[\]()#:+*{}=?–-]*/gu
const ARROW_TO_NAME = /^ ?(?:→|->) ?§/
const LINES_AFTER = /^,? \(?(?:at |around |near )?(?:lines? |L)~?(\d{1,6})(?:[-–]L?(\d{1,6}))?/i

const LABELS: Record<Name['kind'], { before?: RegExp; after?: RegExp }> = {
  path: {},
  script: {},
  commit: { before: /(?:commit(?:s|ted)?|sha|커밋|コミット|提交|коммит)\W{0,3}(?:as |in )?$/i },
  branch: {
    before: /(?:branch(?:es)?|rama|ветк[аеиу]|ブランチ|브랜치|分支)\W{0,3}$/i,
    after: /^\s?(?:branch\b|ブランチ|브랜치|分支)/i,
  },
  symbol: { after: /^ (?:\w+ )?(?:(?:in|to|into|at) |\()§/ },
}

interface Mention {
  written: string
  isCode: boolean
  names: (Name & { written?: string })[]
}

/** Everything that an item's inline Markdown may be naming, in order. */
export function referencesOf(markdown: string): Reference[] {
  const text = markdown
    .slice(0, MAX_ITEM_CHARS)
    .replace(LINK, (_, label: string, target: string) => linkAsText(label, target))
    .replace(URL, '')
    .replaceAll('§', ' ')
  const mentions: Mention[] = []
  const masked = text
    .split(/`+/)
    .map((part, index) =>
      index % 2 === 1 ? maskCode(part.trim(), mentions) : maskProse(part, mentions),
    )
    .join('')

  let at = -1
  return mentions.flatMap(({ names, written, isCode }, index) => {
    at = masked.indexOf('§', at + 1)
    const before = masked.slice(Math.max(0, at - CONTEXT_CHARS), at)
    const after = masked.slice(at + 1, at + 1 + CONTEXT_CHARS)
    // A symbol is not renamed to a file: there an arrow says where it is, or what it calls.
    const isAlike = hasPath(names) === hasPath(mentions[index + 1]?.names ?? names)
    const stance = stanceOf(before, isAlike ? after : after.replace(ARROW_TO_NAME, ''))
    const isScript =
      /^[\w:-]+$/.test(written) && (/^ (?:\w+ )?script\b/.test(after) || /\bscript $/.test(before))
    const named = isScript
      ? [{ kind: 'script', runner: 'package', name: written } as const, ...names]
      : names
    return named.map((name): Reference => {
      const label = LABELS[name.kind]
      const isLabelled = Boolean(label.before?.test(before) || label.after?.test(after))
      const common = { written, isCode, isLabelled, ...stance }
      const lines = name.kind === 'path' && !name.lines && LINES_AFTER.exec(after)
      return { ...common, ...name, ...(lines && { lines: rangeOf(lines[1], lines[2]) }) }
    })
  })
}

const hasPath = (names: Name[]): boolean => names.some(({ kind }) => kind === 'path')

/** A label that repeats its target gives way to it. Backticks stay, since they mark a name in any script. */
function linkAsText(label: string, target: string): string {
  if (!target.includes(label.replaceAll('`', '')) || target.includes('://'))
    return `${label} ${target}`
  return label.startsWith('`') ? `\`${target}\`` : target
}

function maskCode(span: string, mentions: Mention[]): string {
  mentions.push({ written: span, isCode: true, names: namesOfSpan(span) })
  return '§'
}

function namesOfSpan(span: string): Mention['names'] {
  if (!/\s/.test(span)) return namesOfWord(span, true)
  const scripts = scriptsIn(span, true)
  const whole = [/\.\w+(?::[\d-]+)?$/.test(span) && pathOf(span), symbolOf(span, true)]
  // A command or a piece of code: its files and commits count, and its other words do not.
  const parts = span.split(/[\s"']+/).flatMap((word) =>
    namesOfWord(word, false)
      .filter(({ kind }) => kind !== 'symbol')
      .map((name) => ({ ...name, written: word })),
  )
  return [...scripts, ...whole.flatMap((name) => name || []), ...parts]
}

function maskProse(prose: string, mentions: Mention[]): string {
  const text = prose.replaceAll('**', '').replaceAll('\\_', '_')
  const scripts = scriptsIn(text, false)
  return text.replace(WORD, (raw, at: number) => {
    const word = withoutPunctuation(raw)
    const script = scripts.find(({ name }) => name === word)
    const names = script ? [script] : namesOfWord(word, false)
    // A word with a hyphen is just a word, unless it is called a branch.
    const isPlainWord = /^[\p{L}\d]+(?:-[\p{L}\d]+)+$/u.test(word) && !script
    const nearby = text.slice(Math.max(0, at - 10), at + raw.length + 10)
    if (names.length === 0 || (isPlainWord && !/branch/i.test(nearby))) return raw
    mentions.push({ written: word, isCode: false, names })
    return raw.replace(word, '§')
  })
}

/** A word without the brackets and stops of its sentence. Those of `app/(shop)/[id]` and `f()` stay. */
function withoutPunctuation(raw: string): string {
  let word = raw.replace(/^[([]+/, '')
  const count = (pattern: RegExp): number => word.match(pattern)?.length ?? 0
  let unopened = count(/[)\]]/g) - count(/[([]/g)
  for (let last = word.at(-1); last; last = word.at(-1)) {
    if (!'.:?*–-'.includes(last) && !(')]'.includes(last) && unopened-- > 0)) break
    word = word.slice(0, -1)
  }
  return word
}
