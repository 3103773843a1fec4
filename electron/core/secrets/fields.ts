import type { Span } from '../../../shared/models/basics'
import { capturedSpan, matchAt, matchesOf } from './captures'
import { isCode, isCommitId, isLiteral, isRandom, isUnwordly } from './values'

/**
 * What a name promises. A `password` can be any word, a `token` is rarely a plain one, and under a
 * name that only `hints`, such as `STRIPE_KEY`, the value itself must look random.
 */
type Kind = 'password' | 'token' | 'hints'

interface Field {
  kind: Kind
  value: string
  isQuoted: boolean
  /** An environment variable or a flag, whose value is data and never an expression. */
  isSetting: boolean
  /** `name=value`, without spaces. */
  isTight: boolean
  /** Alone on its line, as in YAML or an INI file. */
  isWholeLine: boolean
  follower: string
}

const CUE = /(?:pass|pw|secret|token|key|credential|auth|salt|sig|psk|pin|pat\b)[\w-]{0,60}/gi
const NAME_START = /(?<=([\w-]{0,60}))/y
const LINE_START = /(?<=(?:^|\n)[ \t]{0,40}(?:\d{1,7}[\t→:][ \t]{0,40})?(?:[-+] {0,40})?)/y

const KINDS: [Kind, RegExp][] = [
  ['password', /(?:password|passwd|pass ?phrase|passcode|(?:^| )(?:pwd|psk)|. pw)(?: \d+)?$/],
  [
    'password',
    /(?:db|database|smtp|mail|admin|root|user|sql|pg|redis|ftp|ssh|auth|store|key) ?pass$/,
  ],
  ['hints', /(?:page|next|continuation|cursor|sync|cancellation|design) token$/],
  ['token', /(?:secret|token|credentials?|. pat)(?: \d+)?$/],
  ['token', /(?:api|access|secret|private|auth|encryption|signing|master|license|account) ?key$/],
  ['token', /secret key base$/],
  ['hints', /(?:^| )(?:pass|pw|auth|salt|sig|amz signature)$|. key$|^key$/],
  ['hints', /(?:^| )(?:password|secret|token|api ?keys?)s?(?: |$)/],
]
const NOT_THE_SECRET =
  /(?:^| )(?:public|pub|publishable|cache|primary|foreign|sort|partition|idempotency|dedupe?|storage|object|s3|row|query) key$| (?:id|ids|hash|sha|digest|name|file|path|url|uri|type|arn|ref|address|prefix)$/

const SEPARATORS = [
  // The closing quote or emphasis of the name, a type annotation, then the sign.
  String.raw`(?:\\?["'\x60]\]?|\*\*)?(?:: ?&?(?:str|[sS]tring)(?= ?=))?[ \t]{0,20}(?::=|=>|=(?![=~])|:(?!:)|：)(?:\*\*)?[ \t]{0,20}`,
  // The two lines of a Kubernetes variable, an XML element or attribute, a setter's arguments.
  String.raw`["']?\r?\n[ \t]{1,40}value: `,
  String.raw`>(?=[^<\s]{1,200}</)|" value=`,
  String.raw`(?<=[A-Z]{3})["'], ?(?=["'][^"'\r\n]{1,200}["']\))`,
]
const SEPARATOR = new RegExp(SEPARATORS.join('|'), 'y')
const SPACE = / {1,3}(?![-|&;<>#])/y
const QUOTED =
  /\\"([^"\r\n]{1,4000}?)\\"|"((?:[^"\\\r\n]|\\.){1,4000})"|'([^'\r\n]{1,4000})'|`([^`\r\n]{1,4000})`/dy
/** Runs to a space or quote, or to where the next field of a URL or connection string begins. */
const BARE =
  /\\?["']?((?:(?![&;,][ \w-]{1,40}[=:]|\\[nr"]|<\/|\)\])[^\s"'`\u2000-\u30ff\u4e00-\u9fff\uff00-\uffef]){1,4000})/dy
const CLOSERS = /[.,;:)\]}]{1,8}$|\*\*$/
const TYPE_NAME = /^(?:str|text|bool|boolean|int|number|any|bytes|varchar|await|new|nil|self|this)$/

/** Values under a telling name: `NAME=value`, JSON, YAML, XML, headers, query strings and flags. */
export function inFields(text: string): Span[] {
  const spans: Span[] = []
  for (const cue of matchesOf(text, CUE)) {
    if (cue.index < (spans.at(-1)?.end ?? 0)) continue
    const nameEnd = cue.index + cue[0].length
    const name = (matchAt(text, NAME_START, cue.index)?.[1] ?? '') + cue[0]
    const span = secretAfter(text, name, nameEnd)
    if (span) spans.push(span)
  }
  return spans
}

function secretAfter(text: string, name: string, nameEnd: number): Span | null {
  const nameStart = nameEnd - name.length
  const isFlag = /^--?[a-zA-Z]/.test(name)
  const takesSpace =
    isFlag || /(?:ENV|setx?|-gx) $/.test(text.slice(Math.max(0, nameStart - 5), nameStart))
  const separator =
    matchAt(text, SEPARATOR, nameEnd) ?? (takesSpace ? matchAt(text, SPACE, nameEnd) : null)
  const kind = separator && kindOf(name)
  if (!separator || !kind) return null

  const valueAt = nameEnd + separator[0].length
  const quoted = matchAt(text, QUOTED, valueAt)
  const match = quoted ?? matchAt(text, BARE, valueAt)
  const span = match && capturedSpan(match)
  if (!span) return null
  const raw = text.slice(span.start, span.end)
  const value = quoted ? raw : raw.replace(CLOSERS, '')
  const end = span.start + value.length
  const isTight = separator[0] === '=' || separator[0] === '>'
  const field: Field = {
    kind,
    value,
    isQuoted: quoted !== null,
    isSetting: isTight && (isFlag || name === name.toUpperCase()),
    isTight,
    isWholeLine:
      /^\r?(?:\n|$)/.test(text.slice(end, end + 2)) &&
      matchAt(text, LINE_START, nameStart) !== null,
    follower: text.charAt(end),
  }
  // After a flag and a space, a plain word is as likely the prose of a help text.
  const isFlagWord =
    isFlag && kind === 'password' && /^[a-z]{8,}$/.test(value) && isInCommand(text, end)
  return isLiteral(value) && (isFlagWord || isSecret(field)) ? { start: span.start, end } : null
}

const isInCommand = (text: string, at: number): boolean =>
  /^(?:$|[\r\n`]| [-\\])/.test(text.slice(at, at + 2))

function kindOf(name: string): Kind | null {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[-_]+/g, ' ')
    .trim()
    .toLowerCase()
  if (NOT_THE_SECRET.test(words)) return null
  return KINDS.find(([, pattern]) => pattern.test(words))?.[0] ?? null
}

function isSecret(field: Field): boolean {
  const { kind, value, isQuoted, isSetting } = field
  if (value.length < 3 || (!isQuoted && isCode(value))) return false
  if (/\s/.test(value)) return kind === 'password' && isPassphrase(field)
  if (kind === 'hints') return value.length >= 16 && isRandom(value) && !isIdentifier(value)
  if (isRandom(value)) return true
  if (kind === 'token') {
    if (value.length < 6 || /^[\d.,_]{1,11}$/.test(value)) return false
    const hasNumber = /\d/.test(value) && (isQuoted || field.isTight || field.isWholeLine)
    return isSetting || hasNumber || (isUnwordly(value) && !isCommitId(value))
  }
  if (isSetting || isUnwordly(value) || /\d{2}/.test(value)) return true
  if (isQuoted) return !/^[A-Z][a-z]+$|[^ -~]|^(?:new|current)[-_]password$/.test(value)
  return isPlainPassword(field)
}

/** A commit or a UUID, which name things far more often than they protect them. */
const isIdentifier = (value: string): boolean =>
  isCommitId(value) || /^[\da-f]{8}-[\da-f]{4}-/.test(value)

/** Told from a form's label or error message, which is capitalised or speaks of the password. */
function isPassphrase({ value, isSetting }: Field): boolean {
  return (
    isSetting || (/^[a-z\d][a-z\d ]+$/.test(value) && !/pass|must|required|invalid/.test(value))
  )
}

/** A word without quotes is a variable, unless it stands as it would in a configuration file. */
function isPlainPassword({ value, isTight, isWholeLine, follower }: Field): boolean {
  if (!/^[a-z][a-z-]{3,}$/.test(value) || TYPE_NAME.test(value)) return false
  return isWholeLine || (isTight && follower !== ',' && follower !== ')')
}
